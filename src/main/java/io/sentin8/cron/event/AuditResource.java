package io.sentin8.cron.event;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("audit")
@RequestScoped
public class AuditResource {
    @Inject
    ApiRequest request;

    @Inject
    Journal journal;

    @GET
    public Response read() {
        return Replies.ok(request.withQuery(journal::read));
    }
}

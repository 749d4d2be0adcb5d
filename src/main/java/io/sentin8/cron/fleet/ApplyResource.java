package io.sentin8.cron.fleet;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("apply")
@RequestScoped
public class ApplyResource {
    @Inject
    ApiRequest request;

    @Inject
    Apply apply;

    @POST
    public Response apply() {
        return Replies.ok(request.withBody(apply::apply));
    }
}

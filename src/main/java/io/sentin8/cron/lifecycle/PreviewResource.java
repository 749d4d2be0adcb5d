package io.sentin8.cron.lifecycle;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("preview")
@RequestScoped
public class PreviewResource {
    @Inject
    ApiRequest request;

    @Inject
    Preview preview;

    @POST
    public Response preview() {
        return Replies.ok(request.withoutEnvironment(preview::of));
    }
}

package io.sentin8.cron.fleet;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("schedules/resume")
@RequestScoped
public class ResumeResource {
    @Inject
    ApiRequest request;

    @Inject
    BulkPause bulk;

    @POST
    public Response resumeAll() {
        return Replies.ok(request.withEither(bulk::resume));
    }
}

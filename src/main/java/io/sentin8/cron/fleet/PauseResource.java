package io.sentin8.cron.fleet;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("schedules/pause")
@RequestScoped
public class PauseResource {
    @Inject
    ApiRequest request;

    @Inject
    BulkPause bulk;

    @POST
    public Response pauseAll() {
        return Replies.ok(request.withEither(bulk::pause));
    }
}

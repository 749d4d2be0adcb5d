package io.sentin8.cron.fleet;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("schedules/{id}/backfill")
@RequestScoped
public class BackfillResource {
    @Inject
    ApiRequest request;

    @Inject
    Backfill backfill;

    @POST
    public Response backfill(@PathParam("id") String id) {
        return Replies.ok(request.withEither((access, fields) -> backfill.run(access, ApiRequest.id(id), fields)));
    }
}

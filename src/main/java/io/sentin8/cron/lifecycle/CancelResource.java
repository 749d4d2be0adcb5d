package io.sentin8.cron.lifecycle;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("jobs/{id}/cancel")
@RequestScoped
public class CancelResource {
    @Inject
    ApiRequest request;

    @Inject
    Runs runs;

    @POST
    public Response cancel(@PathParam("id") String id) {
        return Replies.ok(runs.cancel(request.access(), ApiRequest.id(id)));
    }
}

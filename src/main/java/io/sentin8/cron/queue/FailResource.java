package io.sentin8.cron.queue;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("jobs/{id}/fail")
@RequestScoped
public class FailResource {
    @Inject
    ApiRequest request;

    @Inject
    WorkerResults results;

    @POST
    public Response fail(@PathParam("id") String id) {
        return Replies.ok(request.withBody((access, body) -> results.fail(access, ApiRequest.id(id), body)));
    }
}

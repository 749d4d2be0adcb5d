package io.sentin8.cron.queue;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("jobs/{id}/extend")
@RequestScoped
public class ExtendResource {
    @Inject
    ApiRequest request;

    @Inject
    WorkerResults results;

    @POST
    public Response extend(@PathParam("id") String id) {
        return Replies.ok(request.withBody((access, body) -> results.extend(access, ApiRequest.id(id), body)));
    }
}

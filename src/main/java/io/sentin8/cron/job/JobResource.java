package io.sentin8.cron.job;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("jobs")
@RequestScoped
public class JobResource {
    @Inject
    ApiRequest request;

    @Inject
    History history;

    @GET
    public Response list() {
        return Replies.ok(request.withQuery(history::list));
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return Replies.ok(history.get(request.access(), ApiRequest.id(id)));
    }
}

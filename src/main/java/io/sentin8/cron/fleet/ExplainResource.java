package io.sentin8.cron.fleet;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("schedules/{id}/explain")
@RequestScoped
public class ExplainResource {
    @Inject
    ApiRequest request;

    @Inject
    Explain explain;

    @GET
    public Response explain(@PathParam("id") String id) {
        return Replies.ok(request.withQuery((access, query) -> explain.explain(access, ApiRequest.id(id), query)));
    }
}

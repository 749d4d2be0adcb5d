package io.sentin8.cron.target;

import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("targets")
@RequestScoped
public class TargetResource {
    @Inject
    ApiRequest request;

    @Inject
    Targets targets;

    @GET
    public Response list() {
        return Replies.ok(request.withQuery(targets::list));
    }

    @PUT
    @Path("{name}")
    public Response put(@PathParam("name") String name) {
        Saved<JsonObject> saved = request.withEither((access, fields) -> targets.put(access, name, fields));
        return Replies.json(saved.created() ? 201 : 200, saved.value()).build();
    }

    @GET
    @Path("{name}")
    public Response get(@PathParam("name") String name) {
        return Replies.ok(targets.get(request.access(), name));
    }

    @DELETE
    @Path("{name}")
    public void delete(@PathParam("name") String name) {
        targets.delete(request.access(), name);
    }
}

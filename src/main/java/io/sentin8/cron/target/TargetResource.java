package io.sentin8.cron.target;

import io.sentin8.cron.tenant.IfMatch;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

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
    public Response put(@PathParam("name") String name, @HeaderParam("If-Match") @Nullable String ifMatch) {
        Saved<Target> saved = request.withEither((access, fields) -> targets.put(access, name, fields, ifMatch));
        return tagged(saved.created() ? 201 : 200, saved.value());
    }

    @GET
    @Path("{name}")
    public Response get(@PathParam("name") String name) {
        return tagged(200, targets.get(request.access(), name));
    }

    @DELETE
    @Path("{name}")
    public void delete(@PathParam("name") String name, @HeaderParam("If-Match") @Nullable String ifMatch) {
        targets.delete(request.access(), name, ifMatch);
    }

    private static Response tagged(int status, Target target) {
        return Replies.json(status, target)
                .header("ETag", IfMatch.etag(target.version()))
                .build();
    }
}

package io.sentin8.cron.lifecycle;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Saved;
import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

@Path("schedules")
@RequestScoped
public class ScheduleResource {
    @Inject
    ApiRequest request;

    @Inject
    Registration registration;

    @Inject
    Catalogue catalogue;

    @Inject
    Lifecycle lifecycle;

    @Inject
    Runs runs;

    @POST
    public Response create() {
        Saved<Schedule> saved = request.withBody(registration::create);
        Schedule schedule = saved.value();
        return tagged(saved.created() ? 201 : 200, schedule)
                .header("Location", request.location("schedules/" + schedule.id(), schedule.environment()))
                .build();
    }

    @POST
    @Path("batch")
    public Response createAll() {
        return Replies.ok(new JsonObject().put("items", request.withBody(registration::createAll)));
    }

    @GET
    public Response list() {
        return Replies.ok(request.withQuery(catalogue::list));
    }

    @GET
    @Path("{id}")
    public Response get(@PathParam("id") String id) {
        return tagged(200, catalogue.get(request.access(), ApiRequest.id(id))).build();
    }

    @PATCH
    @Path("{id}")
    public Response patch(@PathParam("id") String id, @HeaderParam("If-Match") @Nullable String ifMatch) {
        return tagged(
                        200,
                        request.withBody((access, patch) -> lifecycle.patch(access, ApiRequest.id(id), patch, ifMatch)))
                .build();
    }

    @DELETE
    @Path("{id}")
    public void delete(@PathParam("id") String id, @HeaderParam("If-Match") @Nullable String ifMatch) {
        lifecycle.delete(request.access(), ApiRequest.id(id), ifMatch);
    }

    @POST
    @Path("{id}/run")
    public Response run(
            @PathParam("id") String id,
            @HeaderParam("Idempotency-Key") @Nullable String key,
            @HeaderParam("If-Match") @Nullable String ifMatch) {
        return Replies.json(202, runs.runNow(request.access(), ApiRequest.id(id), key, ifMatch))
                .build();
    }

    private static Response.ResponseBuilder tagged(int status, Schedule schedule) {
        return Replies.json(status, schedule).header("ETag", schedule.etag());
    }
}

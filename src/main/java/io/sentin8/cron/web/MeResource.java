package io.sentin8.cron.web;

import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.Grant;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("me")
@RequestScoped
public class MeResource {
    @Inject
    ApiRequest request;

    @GET
    public Response me() {
        return Replies.ok(request.withoutEnvironment((caller, body) -> {
            body.check();
            return new JsonObject()
                    .put("actor", caller.name())
                    .put(
                            "grants",
                            caller.grants().stream()
                                    .map(Grant::toString)
                                    .sorted()
                                    .toList());
        }));
    }
}

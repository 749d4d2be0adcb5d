package io.sentin8.cron.testclock;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("tick")
@RequestScoped
public class TickResource {
    @Inject
    ApiRequest request;

    @Inject
    HandTick hand;

    @POST
    public Response tick() {
        return Replies.ok(request.withoutEnvironment(hand::tick));
    }
}

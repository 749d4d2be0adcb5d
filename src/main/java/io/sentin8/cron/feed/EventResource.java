package io.sentin8.cron.feed;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

@Path("events")
@RequestScoped
public class EventResource {
    @Inject
    ApiRequest request;

    @Inject
    Feed feed;

    @GET
    public Response read() {
        return Replies.ok(request.withQuery(feed::read));
    }
}

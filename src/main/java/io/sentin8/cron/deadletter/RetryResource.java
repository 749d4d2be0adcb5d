package io.sentin8.cron.deadletter;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("jobs/{id}/retry")
@RequestScoped
public class RetryResource {
    @Inject
    ApiRequest request;

    @Inject
    DeadLetters deadLetters;

    @POST
    public Response retry(@PathParam("id") String id) {
        return Replies.json(202, deadLetters.retry(request.access(), ApiRequest.id(id)))
                .build();
    }
}

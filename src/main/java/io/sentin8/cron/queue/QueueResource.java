package io.sentin8.cron.queue;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import io.sentin8.cron.web.RequestShare;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Response;

@Path("queues")
@RequestScoped
public class QueueResource {
    @Inject
    ApiRequest request;

    @Inject
    Queues queues;

    @Inject
    WaitingWorkers workers;

    @Inject
    WorkerResults results;

    @GET
    public Response list() {
        return Replies.ok(request.withQuery(queues::list));
    }

    @POST
    @Path("{queue}/lease")
    public void lease(@PathParam("queue") String queue, @Suspended AsyncResponse response) {
        request.withBody((access, body) -> {
            workers.lease(access, queue, body, new LongPoll(response, new RequestShare(access.environment())));
            return response;
        });
    }

    @POST
    @Path("{queue}/complete")
    public Response completeAll(@PathParam("queue") String queue) {
        return Replies.ok(request.withBody((access, body) -> results.completeAll(access, queue, body)));
    }
}

package io.sentin8.cron.deadletter;

import io.sentin8.cron.web.ApiRequest;
import io.sentin8.cron.web.Replies;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path("dlq")
@RequestScoped
public class DeadLetterResource {
    @Inject
    ApiRequest request;

    @Inject
    DeadLetters deadLetters;

    @Inject
    LetterTasks tasks;

    @GET
    public Response list() {
        return Replies.ok(request.withQuery(deadLetters::list));
    }

    @POST
    @Path("republish")
    public Response republishAll() {
        return start(LetterAction.REPUBLISH);
    }

    @POST
    @Path("discard")
    public Response discardAll() {
        return start(LetterAction.DISCARD);
    }

    private Response start(LetterAction action) {
        LetterTasks.Answer answer = request.withEither((access, fields) -> tasks.start(access, action, fields));
        return Replies.json(answer instanceof LetterTask ? 202 : 200, answer).build();
    }

    @GET
    @Path("tasks")
    public Response listTasks() {
        return Replies.ok(request.withQuery(tasks::list));
    }

    @DELETE
    @Path("tasks/{id}")
    public void cancelTask(@PathParam("id") String id) {
        tasks.cancel(request.access(), ApiRequest.id(id));
    }

    @POST
    @Path("{id}/republish")
    public Response republish(@PathParam("id") String id) {
        return Replies.json(202, deadLetters.republish(request.access(), ApiRequest.id(id)))
                .build();
    }

    @DELETE
    @Path("{id}")
    public void discard(@PathParam("id") String id) {
        deadLetters.discard(request.access(), ApiRequest.id(id));
    }
}

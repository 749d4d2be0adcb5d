package io.sentin8.cron.web;

import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.problem.Problem;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;

/** JSON responses. */
public final class Replies {
    private Replies() {}

    public static Response ok(Object body) {
        return json(200, body).build();
    }

    public static Response.ResponseBuilder json(int status, Object body) {
        byte[] bytes = Json.bytes(body);
        return head(status).header("Content-Length", bytes.length).entity(bytes);
    }

    public static Response streamed(StreamingOutput json) {
        return head(200).entity(json).build();
    }

    private static Response.ResponseBuilder head(int status) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON_TYPE)
                .header("Cache-Control", "no-store")
                .header("X-Content-Type-Options", "nosniff");
    }

    /** An RFC 9457 problem. */
    static Response problem(Problem problem) {
        Response.Status status = Response.Status.fromStatusCode(problem.status());
        JsonObject body = new JsonObject()
                .put("type", "about:blank")
                .put("title", status == null ? "Error" : status.getReasonPhrase())
                .put("status", problem.status())
                .put("detail", problem.getMessage())
                .put("errors", problem.errors());
        problem.extensions().forEach(body::put);
        return json(problem.status(), body)
                .type("application/problem+json")
                .header("WWW-Authenticate", problem.status() == 401 ? "Bearer" : null)
                .header("Retry-After", problem.status() == 503 ? 2 : null)
                .build();
    }
}

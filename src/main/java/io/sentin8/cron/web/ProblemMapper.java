package io.sentin8.cron.web;

import io.sentin8.cron.db.Causes;
import io.sentin8.cron.problem.Problem;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Turns whatever a resource throws into a problem. A stack trace goes to the log, never to the caller. */
@Provider
public class ProblemMapper implements ExceptionMapper<Exception> {
    private static final Logger LOG = System.getLogger(ProblemMapper.class.getName());

    @Override
    public Response toResponse(Exception failure) {
        if (failure instanceof Problem problem) {
            return Replies.problem(problem);
        }
        if (failure instanceof WebApplicationException refusal) {
            Response original = refusal.getResponse();
            return Response.fromResponse(Replies.problem(byStatus(original.getStatus())))
                    .header("Allow", original.getHeaderString("Allow"))
                    .build();
        }
        if (Causes.isMissingGrant(failure)) {
            return Replies.problem(Problem.unavailable(
                    "The database refuses this: " + Causes.of(failure) + "; 'sentin8-cron init-db' repairs grants",
                    failure));
        }
        LOG.log(Level.ERROR, "A request failed", failure);
        return Replies.problem(byStatus(500));
    }

    /** For a refusal of which the server tells only the status. */
    static Problem byStatus(int status) {
        return switch (status) {
            case 401 -> Problem.unauthenticated();
            case 404 -> Problem.of(404, "Nothing is at this path; /openapi lists the calls");
            case 405 -> Problem.of(405, "This path does not take this method; /openapi lists the calls");
            default ->
                Problem.of(
                        status,
                        status < 500
                                ? "A header, such as Content-Type, or a percent escape in the URL is malformed"
                                : "The service failed; its log has the cause");
        };
    }
}

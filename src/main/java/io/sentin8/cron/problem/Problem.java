package io.sentin8.cron.problem;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A refused request. Whatever transaction it passes through is rolled back. */
public final class Problem extends RuntimeException {
    public static final String PLAN = "plan";

    private static final int ERRORS_IN_DETAIL = 3;

    private final int status;
    private final List<FieldError> errors;

    /** What the reply holds beside the standard members. */
    private final Map<String, Object> extensions;

    private Problem(int status, String detail, List<FieldError> errors, @Nullable Throwable cause) {
        this(status, detail, errors, cause, Map.of());
    }

    private Problem(
            int status,
            String detail,
            List<FieldError> errors,
            @Nullable Throwable cause,
            Map<String, Object> extensions) {
        super(detail, cause, false, false);
        this.status = status;
        this.errors = List.copyOf(errors);
        this.extensions = extensions;
    }

    public static Problem of(int status, String detail) {
        return new Problem(status, detail, List.of(), null);
    }

    public static Problem of(int status, List<FieldError> errors) {
        String first = errors.stream()
                .limit(ERRORS_IN_DETAIL)
                .map(error -> error.field() + ": " + error.detail())
                .collect(Collectors.joining("; "));
        int more = errors.size() - ERRORS_IN_DETAIL;
        return new Problem(status, more > 0 ? first + "; and " + more + " more" : first, errors, null);
    }

    public static Problem invalid(String field, String detail) {
        return of(400, List.of(new FieldError(field, detail)));
    }

    public static Problem unauthenticated() {
        return of(
                401,
                "Send 'Authorization: Bearer <token>' with a signed, current token for this service's issuer and audience");
    }

    public static Problem unauthenticated(String cause) {
        return of(401, "The token is not accepted: " + cause);
    }

    public static Problem forbidden(String detail) {
        return of(403, detail);
    }

    /** Worded without the id, so that another environment's id reads exactly like an unknown one. */
    public static Problem notFound(String kind) {
        return of(404, "This environment has no such " + kind);
    }

    public static Problem conflict(String detail) {
        return of(409, detail);
    }

    public static Problem conflict(String field, String detail) {
        return of(409, List.of(new FieldError(field, detail)));
    }

    /** A list has lost the items after the caller's cursor. */
    public static Problem gone(String detail, String nextCursor) {
        return new Problem(410, detail, List.of(), null, Map.of("next_cursor", nextCursor));
    }

    /** An action would no longer do what its dry run showed. The plan is what a dry run answers now. */
    public static Problem planChanged(Object plan) {
        return new Problem(
                409,
                "This would no longer do what its dry run showed, so nothing was changed",
                List.of(),
                null,
                Map.of(PLAN, plan));
    }

    public static Problem unavailable(String detail, @Nullable Throwable cause) {
        return new Problem(503, detail, List.of(), cause);
    }

    /** Whether the failure lies with the database as a whole rather than with the work in hand. */
    public static boolean isOutage(Throwable failure) {
        return failure instanceof Problem problem && problem.status == 503;
    }

    public Problem adding(String more) {
        return new Problem(status, getMessage() + "; " + more, errors, getCause(), extensions);
    }

    public Map<String, Object> extensions() {
        return extensions;
    }

    public int status() {
        return status;
    }

    public List<FieldError> errors() {
        return errors;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}

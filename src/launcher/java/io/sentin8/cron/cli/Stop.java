package io.sentin8.cron.cli;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.problem.FieldError;
import java.util.List;

/** Ends a command, with the reason for people and the exit status for scripts. */
public final class Stop extends RuntimeException {
    private final Exit exit;
    private final List<FieldError> errors;

    Stop(Exit exit, String message) {
        this(exit, message, List.of());
    }

    Stop(Exit exit, String message, List<FieldError> errors) {
        super(message, null, false, false);
        this.exit = exit;
        this.errors = errors;
    }

    public Exit exit() {
        return exit;
    }

    List<FieldError> errors() {
        return errors;
    }

    /** One line for each bad field; or the message, which would only repeat the first few. */
    public List<String> lines() {
        return errors.isEmpty()
                ? List.of(getMessage())
                : errors.stream()
                        .map(error -> error.field() + ": " + error.detail())
                        .toList();
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}

package io.sentin8.cron.cli;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.problem.FieldError;
import java.util.List;
import java.util.Optional;

/** Ends a command, with the reason for people and the exit status for scripts. */
public final class Stop extends RuntimeException {
    private final Exit exit;
    private final List<FieldError> errors;
    private final Answer plan;

    Stop(Exit exit, String message) {
        this(exit, message, List.of());
    }

    Stop(Exit exit, String message, List<FieldError> errors) {
        this(exit, message, errors, new Answer(null));
    }

    Stop(Exit exit, String message, List<FieldError> errors, Answer plan) {
        super(message, null, false, false);
        this.exit = exit;
        this.errors = errors;
        this.plan = plan;
    }

    public Exit exit() {
        return exit;
    }

    /** What a dry run answers now, if the action was refused for differing from an earlier one. */
    Optional<Answer> plan() {
        return Optional.of(plan).filter(answer -> answer.value() != null);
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

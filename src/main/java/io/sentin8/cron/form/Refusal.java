package io.sentin8.cron.form;

import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A service's refusal in the words of a page: with the labels of its inputs, and without advice on calling the API. */
public record Refusal(Problem problem, List<Input> inputs) {
    private static final int ERRORS_SHOWN = 10;

    /** A field's name, unless it stands in the quotes around a user's own text. */
    private static final Pattern FIELD_NAME = Pattern.compile("'[^']*'|\\b[a-z]+(?:_[a-z]+)+\\b");

    public Refusal(Problem problem) {
        this(problem, List.of());
    }

    public String text() {
        List<FieldError> errors = problem.errors();
        if (errors.isEmpty()) {
            return problem.status() == 412
                    ? "Someone changed it after this page was shown, so it was left as it is."
                    : problem.getMessage();
        }
        return errors.stream()
                        .limit(ERRORS_SHOWN)
                        .map(error -> inputOf(error).map(Input::label).orElse(error.field()) + ": " + cause(error))
                        .collect(Collectors.joining("; "))
                + (errors.size() > ERRORS_SHOWN ? "; and " + (errors.size() - ERRORS_SHOWN) + " more" : "");
    }

    /** Whether it is about this field, as the API names it. */
    public boolean concerns(String field) {
        return problem.errors().stream().anyMatch(error -> error.field().equals(field));
    }

    boolean isAllOnInputs() {
        return !problem.errors().isEmpty()
                && problem.errors().stream().allMatch(error -> inputOf(error).isPresent());
    }

    Map<String, String> byInput() {
        Map<String, String> causes = new HashMap<>();
        problem.errors()
                .forEach(error -> inputOf(error).ifPresent(input -> causes.putIfAbsent(input.name(), cause(error))));
        return causes;
    }

    private Optional<Input> inputOf(FieldError error) {
        return inputs.stream()
                .filter(input -> (error.field() + ".").startsWith(path(input) + "."))
                .findFirst();
    }

    private static String path(Input input) {
        return input.within().isEmpty() ? input.name() : input.within() + "." + input.name();
    }

    /** An error within a field, as in one of the labels, says where. */
    private String cause(FieldError error) {
        String place = inputOf(error)
                .filter(input -> !path(input).equals(error.field()))
                .map(input -> error.field() + " ")
                .orElse("");
        return place
                + FIELD_NAME
                        .matcher(error.cause())
                        .replaceAll(found -> Matcher.quoteReplacement(inputs.stream()
                                .filter(input -> input.name().equals(found.group()))
                                .findFirst()
                                .map(input -> "“" + input.label() + "”")
                                .orElse(found.group())));
    }
}

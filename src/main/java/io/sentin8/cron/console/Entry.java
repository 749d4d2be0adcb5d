package io.sentin8.cron.console;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.Problem;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** What is typed into the page's form, by the API's field names, and what is wrong with it. */
@Named
@RequestScoped
public class Entry {
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String> errors = new HashMap<>();
    private String summary = "";

    String text(String name) {
        return requireNonNullElse(values.get(name), "").replace("\r\n", "\n");
    }

    /** The named fields that are filled in. */
    Map<String, Object> filled(Collection<String> names) {
        return names.stream()
                .filter(name -> !text(name).isBlank())
                .collect(Collectors.toMap(name -> name, name -> text(name).strip()));
    }

    void fill(Map<?, ?> fields) {
        fields.forEach((name, value) -> values.put(name.toString(), Objects.toString(value, "")));
    }

    /** Puts each error beside its field. One that has no field on the form goes on top. */
    void reject(Problem problem) {
        summary = problem.errors().isEmpty() ? problem.getMessage() : "Nothing was saved. Check the marked fields.";
        for (FieldError error : problem.errors()) {
            String path = error.field().replaceFirst("^target_config\\.", "");
            String field = path.replaceFirst("(?s)\\..*", "");
            if (values.containsKey(field)) {
                errors.putIfAbsent(field, (field.equals(path) ? "" : path + " ") + error.detail());
            } else {
                summary = problem.getMessage();
            }
        }
    }

    public Map<String, String> getValues() {
        return values;
    }

    public Map<String, String> getErrors() {
        return errors;
    }

    public String getSummary() {
        return summary;
    }
}

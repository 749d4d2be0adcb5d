package io.sentin8.cron.form;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.problem.Problem;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Named;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is typed into the page's forms, by the inputs' names, and what is wrong with it. */
@Named
@RequestScoped
public class Entry {
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String> errors = new HashMap<>();
    private final List<Conflict> conflicts = new ArrayList<>();
    private String summary = "";

    public String text(String name) {
        return requireNonNullElse(values.get(name), "").replace("\r\n", "\n");
    }

    public void set(String name, String text) {
        values.put(name, text);
    }

    boolean shows(Input input) {
        return input.isShown(this::text);
    }

    /** Puts each error beside its input. If that is not in sight, the error goes on top. */
    public void reject(Problem problem, List<Input> inputs) {
        Refusal refusal =
                new Refusal(problem, inputs.stream().filter(this::shows).toList());
        refusal.byInput().forEach(errors::putIfAbsent);
        summary = refusal.isAllOnInputs() ? "Nothing was saved. Check the marked fields." : refusal.text();
    }

    void reject(Input input, String error) {
        errors.put(input.name(), error);
    }

    public void setSummary(String text) {
        summary = text;
    }

    public Map<String, String> getValues() {
        return values;
    }

    public Map<String, String> getErrors() {
        return errors;
    }

    public List<Conflict> getConflicts() {
        return conflicts;
    }

    public String getSummary() {
        return summary;
    }
}

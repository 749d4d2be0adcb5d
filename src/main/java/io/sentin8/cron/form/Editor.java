package io.sentin8.cron.form;

import io.sentin8.cron.json.Change;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Edits a stored thing. Only the fields that the user has changed are saved, so a field that the form lacks or cannot
 * hold exactly stays as it is, and so does another user's change.
 */
@Dependent
public class Editor {
    private static final String VERSION = "version";
    private static final String BASELINE = "baseline";

    private final Entry entry;
    private final Times times;

    @Inject
    Editor(Entry entry, Times times) {
        this.entry = entry;
        this.times = times;
    }

    public void openNew(Map<String, String> defaults) {
        defaults.forEach(entry::set);
    }

    public void open(List<Input> inputs, JsonObject stored, String version) {
        Map<Input, String> texts = texts(inputs, stored);
        texts.forEach((input, text) -> entry.set(input.name(), text));
        setBaseline(texts, version);
    }

    /** Takes in what others have saved since the form was filled. Answers false if the user must look at that first. */
    public boolean catchUp(List<Input> inputs, JsonObject stored, String version) {
        if (version.equals(entry.text(VERSION))) {
            return true;
        }
        Baseline baseline = baseline();
        Map<Input, String> texts = texts(inputs, stored);
        List<Input> edited = edited(inputs);
        // A choice comes before the inputs that depend on it, so they see it merged.
        texts.forEach((input, theirs) -> {
            boolean appliesToThem = input.isShown(name -> texts.entrySet().stream()
                    .filter(text -> text.getKey().name().equals(name))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(""));
            if (appliesToThem
                    && baseline.differs(input, theirs)
                    && !Baseline.same(input, theirs, entry.text(input.name()))) {
                merge(input, theirs, edited);
            }
        });
        setBaseline(texts, version);
        if (!entry.getConflicts().isEmpty()) {
            entry.setSummary(
                    "Someone changed this while you were editing, so nothing was saved yet. Check the changes below, and save again.");
        }
        return entry.getConflicts().isEmpty();
    }

    /** A choice stays the user's also if they have only edited what depends on it. */
    private void merge(Input input, String theirs, List<Input> edited) {
        String own = entry.text(input.name());
        if (edited.stream().anyMatch(other -> other.equals(input) || other.dependsOn(input))) {
            entry.getConflicts().add(new Conflict(Change.ofTexts(input.label(), theirs, own), Conflict.Fate.REPLACED));
        } else {
            entry.getConflicts()
                    .add(new Conflict(
                            Change.ofTexts(input.label(), own, theirs),
                            entry.shows(input) ? Conflict.Fate.KEPT : Conflict.Fate.DROPPED));
            entry.set(input.name(), theirs);
        }
    }

    private List<Input> edited(List<Input> inputs) {
        Baseline baseline = baseline();
        return inputs.stream()
                .filter(input -> entry.shows(input) && baseline.differs(input, entry.text(input.name())))
                .toList();
    }

    /** The fields in sight that were edited, or that go together with one that was. A blank one is null. */
    public Fields changes(List<Input> inputs) {
        List<Input> edited = edited(inputs);
        return fields(inputs.stream()
                .filter(input -> edited.stream().anyMatch(other -> goesWith(input, other)))
                .toList());
    }

    private static boolean goesWith(Input input, Input edited) {
        return input.equals(edited)
                || input.dependsOn(edited)
                || (!input.within().isEmpty() && input.within().equals(edited.within()));
    }

    /** Those of the inputs that are in sight, whether or not they were edited. */
    public Fields fields(List<Input> inputs) {
        Map<String, @Nullable Object> body = new HashMap<>();
        Map<String, Map<String, @Nullable Object>> objects = new HashMap<>();
        List<FieldError> errors = new ArrayList<>();
        for (Input input : inputs) {
            // A choice within an object only says which of its other fields apply.
            if (entry.shows(input) && (input.within().isEmpty() || input.kind() != ValueKind.CHOICE)) {
                (input.within().isEmpty() ? body : objects.computeIfAbsent(input.within(), first -> new HashMap<>()))
                        .put(input.name(), value(input, errors));
            }
        }
        body.putAll(objects);
        Fields fields = Fields.ofForm(body);
        errors.forEach(error -> fields.reject(error.field(), error.cause()));
        return fields;
    }

    private @Nullable Object value(Input input, List<FieldError> errors) {
        try {
            Object value = new Texts(times).value(input, entry.text(input.name()));
            if (input.control() == Input.Control.DATE_PICKER && value instanceof String instant) {
                // If the form comes back, its picker would drop a Z from the text.
                entry.set(input.name(), times.typed(Instant.parse(instant)));
            }
            return value;
        } catch (InvalidValue invalid) {
            errors.add(new FieldError(input.name(), invalid.getMessage()));
        } catch (Problem malformed) {
            malformed.errors().forEach(error -> errors.add(new FieldError(input.name(), error.cause())));
        }
        return null;
    }

    private Map<Input, String> texts(List<Input> inputs, JsonObject stored) {
        Map<Input, String> texts = new LinkedHashMap<>();
        for (Input input : inputs) {
            JsonObject holder = stored.get(input.within()) instanceof JsonObject object ? object : stored;
            texts.put(input, new Texts(times).of(input, holder.get(input.name())));
        }
        return texts;
    }

    private void setBaseline(Map<Input, String> texts, String version) {
        entry.set(VERSION, version);
        entry.set(BASELINE, Baseline.of(texts).text());
    }

    private Baseline baseline() {
        return Baseline.parse(entry.text(BASELINE));
    }
}

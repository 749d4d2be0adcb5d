package io.sentin8.cron.form;

import io.sentin8.cron.json.Change;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.problem.FieldError;
import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.problem.Problem;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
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
@Named
@RequestScoped
public class Editor {
    private static final String VERSION = "version";
    private static final String BASELINE = "baseline";

    /**
     * A field that someone else has changed meanwhile.
     *
     * @param clash whether this user has changed it too. The change is then from theirs to this user's
     */
    public record Conflict(Change change, boolean clash) {}

    @Inject
    Entry entry;

    @Inject
    Times times;

    private final List<Conflict> conflicts = new ArrayList<>();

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
        texts.forEach((input, theirs) -> {
            String own = entry.text(input.name());
            if (!baseline.differs(input, theirs)
                    || Baseline.digest(input, own).equals(Baseline.digest(input, theirs))) {
                return;
            }
            if (entry.shows(input) && baseline.differs(input, own)) {
                conflicts.add(new Conflict(Change.ofTexts(input.label(), theirs, own), true));
            } else {
                conflicts.add(new Conflict(Change.ofTexts(input.label(), own, theirs), false));
                entry.set(input.name(), theirs);
            }
        });
        setBaseline(texts, version);
        if (!conflicts.isEmpty()) {
            entry.setSummary(
                    "Someone changed this while you were editing, so nothing was saved yet. Check the changes below, and save again.");
        }
        return conflicts.isEmpty();
    }

    /** The fields in sight that were edited, or that go together with one that was. A blank one is null. */
    public Fields changes(List<Input> inputs) {
        Baseline baseline = baseline();
        List<Input> edited = inputs.stream()
                .filter(input -> entry.shows(input) && baseline.differs(input, entry.text(input.name())))
                .toList();
        return fields(inputs.stream()
                .filter(input -> edited.stream().anyMatch(other -> goesWith(input, other)))
                .toList());
    }

    private static boolean goesWith(Input input, Input edited) {
        return input.equals(edited)
                || (input.condition() != null && input.condition().input().equals(edited.name()))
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

    public List<Conflict> getConflicts() {
        return conflicts;
    }
}

package io.sentin8.cron.form;

import io.sentin8.cron.json.Formats;
import io.sentin8.cron.problem.InvalidValue;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Translates between the filters in an address and the inputs of a filter form. An address has instants, so it holds in any zone. */
@RequestScoped
public class FilterEntry {
    @Inject
    Entry entry;

    @Inject
    Times times;

    /** Fills the inputs that were not posted. */
    public void show(List<Input> inputs, Map<String, String> address) {
        inputs.forEach(input -> entry.getValues().putIfAbsent(input.name(), text(input, address)));
    }

    /** The value of each input, blank if it is unset. Empty if one is unclear, which it then says. */
    public Optional<Map<String, String>> read(List<Input> inputs, Map<String, String> address) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Input input : inputs) {
            String typed = entry.text(input.name());
            entry.set(input.name(), typed);
            try {
                values.put(
                        input.name(),
                        typed.equals(text(input, address))
                                ? address.getOrDefault(input.name(), "")
                                : Objects.toString(new Texts(times).value(input, typed), ""));
            } catch (InvalidValue invalid) {
                entry.reject(input, invalid.getMessage());
            }
        }
        return Optional.of(values).filter(all -> all.size() == inputs.size());
    }

    private String text(Input input, Map<String, String> address) {
        String value = address.getOrDefault(input.name(), "");
        try {
            return switch (input.control()) {
                case DATE_PICKER -> value.isEmpty() ? "" : times.typed(Formats.instant(value));
                case MENU -> Formats.folded(value);
                default -> value;
            };
        } catch (InvalidValue malformed) {
            return value; // the service refuses it, and the page says why
        }
    }
}

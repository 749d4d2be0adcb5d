package io.sentin8.cron.form;

import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.json.ValueKind;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One input of a form, under the API's name for its field.
 *
 * @param unset what the blank choice is called, if there is one
 * @param within the object that holds the field, such as {@code target_config}; empty for none
 * @param condition the choice under which it shows; null if it always does
 */
public record Input(
        String name,
        String label,
        ValueKind kind,
        List<String> choices,
        String unset,
        String example,
        String help,
        String within,
        @Nullable Condition condition) {
    /** Another input of the form has this value. */
    public record Condition(String input, String value) {
        @Override
        public String toString() {
            return input + "=" + value;
        }
    }

    public static Input of(String name, String label, ValueKind kind) {
        return new Input(
                name, label, kind, kind == ValueKind.FLAG ? List.of("false", "true") : List.of(), "", "", "", "", null);
    }

    public static Input choice(String name, String label, List<String> choices) {
        return new Input(name, label, ValueKind.CHOICE, choices, "", "", "", "", null);
    }

    public static Input of(Filter filter) {

        return new Input(
                        filter.name(),
                        filter.label(),
                        filter.kind(),
                        filter.choices(),
                        "",
                        filter.kind() == ValueKind.LABEL ? "key=value" : "",
                        "",
                        "",
                        null)
                .orUnset(filter.unset());
    }

    /** Offers a blank choice first. */
    public Input orUnset(String called) {
        return choices.isEmpty()
                ? this
                : new Input(
                        name,
                        label,
                        kind,
                        Stream.concat(Stream.of(""), choices.stream()).toList(),
                        called,
                        example,
                        help,
                        within,
                        condition);
    }

    public Input example(String text) {
        return new Input(name, label, kind, choices, unset, text, help, within, condition);
    }

    public Input help(String text) {
        return new Input(name, label, kind, choices, unset, example, text, within, condition);
    }

    public Input within(String object) {
        return new Input(name, label, kind, choices, unset, example, help, object, condition);
    }

    public Input shownIf(String input, String value) {
        return new Input(name, label, kind, choices, unset, example, help, within, new Condition(input, value));
    }

    /** In a form whose inputs have these texts, by name. */
    boolean isShown(UnaryOperator<String> texts) {
        return condition == null || texts.apply(condition.input()).equals(condition.value());
    }

    boolean dependsOn(Input choice) {
        return condition != null && condition.input().equals(choice.name());
    }

    /** What the page draws for it. */
    public Control control() {
        return switch (kind) {
            case TEXT, NUMBER, LABEL -> Control.LINE;
            case LINES, LABELS, JSON -> Control.AREA;
            case CHOICE, FLAG -> Control.MENU;
            case TIME, END_TIME -> Control.DATE_PICKER;
            case ZONE, URL, SCHEDULE, TARGET, QUEUE, TARGET_OR_QUEUE -> Control.SUGGESTIONS;
        };
    }

    /** The kinds of component. */
    public enum Control {
        LINE,
        AREA,
        MENU,
        DATE_PICKER,
        SUGGESTIONS
    }
}

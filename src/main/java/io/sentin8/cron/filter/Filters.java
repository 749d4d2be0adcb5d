package io.sentin8.cron.filter;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.json.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a request's filters, and notes each one that it is asked for. Each accessor answers null for one that is not set. */
public final class Filters {
    private static final String ANY = "Any";

    private final Fields fields;
    private final List<Filter> declared;
    private final boolean rare;

    public Filters(Fields fields) {
        this(fields, new ArrayList<>(), false);
    }

    private Filters(Fields fields, List<Filter> declared, boolean rare) {
        this.fields = fields;
        this.declared = declared;
        this.rare = rare;
    }

    /** For filters that few people need, or that links set. */
    public Filters rare() {
        return new Filters(fields, declared, true);
    }

    /** The filters that a reader asks for, in its order. It must ask for all of them, whichever are set. */
    public static List<Filter> declaredBy(Consumer<Filters> reader) {
        Filters none = new Filters(Fields.ofForm(Map.of()));
        reader.accept(none);
        return List.copyOf(none.declared);
    }

    public <T> @Nullable T text(String name, String label, ValueKind kind, Function<String, T> parser) {
        return fields.text(declare(name, label, kind), parser);
    }

    /** Every value of a filter that may repeat. */
    public <T> List<T> texts(String name, String label, ValueKind kind, Function<String, T> parser) {
        return fields.texts(declare(name, label, kind), parser);
    }

    public <E extends Enum<E>> @Nullable E choice(String name, String label, List<E> choices) {
        return choice(name, label, choices, ANY);
    }

    public <E extends Enum<E>> @Nullable E choice(String name, String label, List<E> choices, String unset) {
        declared.add(new Filter(
                name, label, ValueKind.CHOICE, choices.stream().map(Words::of).toList(), unset, rare));
        return fields.text(name, Words.oneOf(choices));
    }

    public @Nullable Boolean flag(String name, String label) {
        declared.add(new Filter(name, label, ValueKind.FLAG, List.of("true", "false"), ANY, rare));
        return fields.has(name) ? (Boolean) fields.flag(name) : null;
    }

    /** A flag for which false is the same as unset. */
    public boolean option(String name, String label) {
        declared.add(new Filter(name, label, ValueKind.FLAG, List.of("true"), "No", rare));
        return fields.flag(name);
    }

    public @Nullable Long positive(String name, String label) {
        return fields.integer(declare(name, label, ValueKind.NUMBER), 1, Long.MAX_VALUE);
    }

    public @Nullable BigDecimal decimal(String name, String label, BigDecimal min, BigDecimal max) {
        return fields.decimal(declare(name, label, ValueKind.NUMBER), min, max);
    }

    public @Nullable Instant from(String label) {
        return text("from", label, ValueKind.TIME, Formats::instant);
    }

    public @Nullable Instant to(String label) {
        return text("to", label, ValueKind.END_TIME, Formats::instant);
    }

    /** For an action, which a filter that a script left empty must not widen. */
    public void rejectEmpty() {
        fields.rejectEmpty(declared.stream().map(Filter::name).toList());
    }

    private String declare(String name, String label, ValueKind kind) {
        declared.add(new Filter(name, label, kind, List.of(), ANY, rare));
        return name;
    }
}

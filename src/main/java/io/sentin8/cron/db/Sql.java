package io.sentin8.cron.db;

import io.sentin8.cron.json.Words;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query whose conditions depend on the request. Callers' values only ever become arguments. */
public final class Sql {
    private final StringBuilder text;
    private final List<@Nullable Object> arguments = new ArrayList<>();
    private boolean hasCondition;

    public Sql(String select) {
        text = new StringBuilder(select);
    }

    /** For a text that has placeholders of its own. */
    public Sql(String select, List<Object> values) {
        this(select);
        arguments.addAll(values);
    }

    /** For a select from one table, of which it keeps the request's environment. */
    public static Sql inEnvironment(String select) {
        return new Sql(select).where("env = cron.env()", List.of());
    }

    /** Adds the condition, unless the value is absent. */
    public Sql where(String condition, @Nullable Object value) {
        return value == null ? this : where(condition, List.of(value));
    }

    public Sql where(String condition, List<Object> values) {
        text.append(hasCondition ? " and " : " where ").append(condition);
        arguments.addAll(values);
        hasCondition = true;
        return this;
    }

    /** Spells the constant out, which lets the planner match a partial index. */
    public Sql whereWord(String column, @Nullable Enum<?> constant) {
        return constant == null ? this : where(column + " = '" + Words.of(constant) + "'", List.of());
    }

    /** Keeps the ids that were made from one instant up to another, both inclusive. */
    public Sql madeBetween(@Nullable Instant from, @Nullable Instant to) {
        return where("id >= ?", from == null ? null : Ids.lowest(from))
                .where("id < ?", to == null ? null : Ids.lowest(to.plus(1, ChronoUnit.MICROS)));
    }

    /** A new query that has this one as a part, between the two texts. */
    public Sql inside(String before, String after) {
        return new Sql(before).followedBy(this, after);
    }

    /** Goes on with another query as a part, and a text after that. */
    public Sql followedBy(Sql part, String after) {
        text.append(part.text).append(after);
        arguments.addAll(part.arguments);
        return this;
    }

    public Sql ordered(String order, int limit) {
        text.append(" order by ").append(order).append(" limit ?");
        arguments.add(limit);
        return this;
    }

    String text() {
        return text.toString();
    }

    List<@Nullable Object> arguments() {
        return arguments;
    }
}

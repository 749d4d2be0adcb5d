package io.sentin8.cron.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.timing.Cron;
import io.sentin8.cron.timing.CronExpression;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** An apply file in the making, with what its user should know about each line of the source. */
final class Conversion {
    /** Neither source limits a run's time unless told to, and this is the most that a schedule allows. */
    static final long LONGEST_TIMEOUT_MS = 3_600_000;

    static final String TIME_LIMIT = "here an attempt fails after an hour, unless a queue's worker extends its lease";

    static final int LONGEST_PREFIX = 48;
    private static final int LONGEST_NAME = 64;

    private final Input input;
    private final String prefix;
    private final Map<String, Object> target;
    private final boolean active;
    private final Instant now;
    private final Map<String, Map<String, Object>> schedules = new LinkedHashMap<>();
    private final List<String> remarks = new ArrayList<>();
    private boolean complete = true;

    Conversion(Input input, String prefix, Map<String, Object> target, boolean active, Instant now) {
        this.input = input;
        this.prefix = prefix;
        this.target = target;
        this.active = active;
        this.now = now;
    }

    Input input() {
        return input;
    }

    Instant now() {
        return now;
    }

    /** Refuses what the service would, since one bad schedule fails a whole apply. */
    Cron cron(String expression, String zone) {
        Cron cron = new Cron(CronExpression.parse(expression), zone);
        if (cron.next(now).isEmpty()) {
            throw new InvalidValue(InvalidValue.quote(expression) + " never fires");
        }
        return cron;
    }

    /** A name follows from what the source calls the thing; only twins are numbered, in the order of the file. */
    void add(String identity, Arguments fields, Map<String, Object> payload) {
        String base = identity.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9._-]+", "-");
        String name = fitted(base);
        for (int twin = 2; schedules.containsKey(name); twin++) {
            name = fitted(base + "-" + twin);
        }
        if (!name.equals(fitted(base))) {
            remarks.add(
                    input.name() + ": note: " + name
                            + " is numbered by its place among twins; give each a name of its own before you apply, or a later import may swap them");
        }
        Arguments schedule = new Arguments().with("name", name);
        if (!active) {
            schedule.with("status", "paused").with("pause_reason", "imported");
        }
        fields.values().forEach(schedule::with);
        // A copy, or the output would be full of aliases.
        schedules.put(
                name,
                schedule.with("target_config", new LinkedHashMap<>(target))
                        .with("payload", payload)
                        .values());
    }

    private String fitted(String base) {
        String name = prefix + base;
        return name.length() <= LONGEST_NAME ? name : name.substring(0, LONGEST_NAME - 7) + "-" + digest(base);
    }

    static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 6);
    }

    void note(int line, String remark) {
        remarks.add(input.place(line) + ": note: " + remark);
    }

    /** A value that was private to a machine or a cluster may be a secret. */
    void noteCopied(int line, Collection<String> variables) {
        if (!variables.isEmpty()) {
            note(
                    line,
                    "the payload holds the value of " + String.join(", ", variables)
                            + ", which every reader of the schedule can see");
        }
    }

    void leaveOut(int line, String reason) {
        complete = false;
        remarks.add(input.place(line) + ": left out: " + reason);
    }

    List<String> remarks() {
        return remarks;
    }

    boolean complete() {
        return complete;
    }

    boolean isEmpty() {
        return schedules.isEmpty();
    }

    String yaml() {
        return YamlText.of(new Arguments()
                .with("prefix", prefix)
                .with("schedules", new ArrayList<>(schedules.values()))
                .values());
    }
}

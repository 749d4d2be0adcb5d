package io.sentin8.cron.event;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.db.Parts;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers events and writes them as one row for each environment, or more if they are many. If that fails, so does the
 * change that they tell of. A row's data is a JSON list that has, for each event, its type, its schedule's id, its
 * payload's version and its fields.
 */
public final class Outbox {
    /** A reader takes a row whole. */
    private static final int CHARACTERS_PER_ROW = 128 << 10;

    private static final int CHARACTERS_PER_STATEMENT = 2 << 20;

    private record Batch(Environment environment, Instant time, List<String> events) {}

    private static final BatchStatement<Batch> APPEND = Environment.column(Batch::environment)
            .id("id", batch -> Ids.random(batch.time()))
            .instant("time", Batch::time)
            .integer("size", batch -> batch.events().size())
            .text("data", batch -> "[" + String.join(",", batch.events()) + "]")
            .inserting("cron.event_batch");

    private final Scope scope;
    private final Map<Environment, List<String>> events = new LinkedHashMap<>();
    private int characters;

    public Outbox(Scope scope) {
        this.scope = scope;
    }

    public void add(EventType type, RowKey schedule, Snapshot data) {
        String text = Json.text(Arrays.asList(type.label(), schedule.id(), data.payloadVersion(), data.fields()));
        events.computeIfAbsent(schedule.environment(), first -> new ArrayList<>())
                .add(text);
        characters += text.length();
        if (characters >= CHARACTERS_PER_STATEMENT) {
            save();
            scope.sql().flush();
        }
    }

    /** The caller holds each schedule's lock, which is what keeps one schedule's events in order. */
    public void save() {
        if (events.isEmpty()) {
            return;
        }
        Instant now = scope.now();
        List<Batch> rows = new ArrayList<>();
        events.forEach((environment, own) -> Parts.byWeight(own, String::length, CHARACTERS_PER_ROW)
                .forEach(part -> rows.add(new Batch(environment, now, part))));
        APPEND.run(scope.sql(), rows);
        events.clear();
        characters = 0;
    }
}

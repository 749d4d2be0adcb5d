package io.sentin8.cron.event;

import io.sentin8.cron.db.BatchStatement;
import io.sentin8.cron.db.Columns;
import io.sentin8.cron.db.Ids;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gathers events and writes them in one statement, or more if they are large. If that fails, so does the change that they tell of. */
public final class Outbox {
    /** A larger payload is left out of events and of the audit journal. */
    public static final int MAX_PAYLOAD_BYTES = 32 << 10;

    private static final int CHARACTERS_PER_STATEMENT = 2 << 20;

    private record Event(EventType type, UUID subject, Instant time, String data) {}

    private static final BatchStatement<Event> APPEND = new Columns<Event>()
            .id("id", event -> Ids.random(event.time()))
            .text("type", event -> event.type().label())
            .id("subject", Event::subject)
            .instant("time", Event::time)
            .text("data", Event::data)
            .into("insert into cron.event (:columns) select * from :new");

    private final Tx tx;
    private final List<Event> events = new ArrayList<>();

    private int characters;

    public Outbox(Tx tx) {
        this.tx = tx;
    }

    /** The fields with the payload, or with a mark in its place if it is too large. Null stands for a large one. */
    public static JsonObject withPayload(JsonObject fields, @Nullable Payload payload) {
        return payload == null || payload.bytes() > MAX_PAYLOAD_BYTES
                ? fields.remove("payload").put("payload_omitted", true)
                : fields.put("payload", payload);
    }

    public void add(EventType type, UUID scheduleId, JsonObject data) {
        String text = Json.text(data);
        events.add(new Event(type, scheduleId, tx.now(), text));
        characters += text.length();
        if (characters >= CHARACTERS_PER_STATEMENT) {
            save();
            tx.sql().flush();
        }
    }

    /** The caller holds each schedule's lock, which is what keeps one schedule's events in order. */
    public void save() {
        APPEND.run(tx.sql(), events);
        events.clear();
        characters = 0;
    }
}

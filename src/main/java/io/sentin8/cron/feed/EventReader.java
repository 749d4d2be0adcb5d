package io.sentin8.cron.feed;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.Row;
import io.sentin8.cron.db.Sql;
import io.sentin8.cron.event.Snapshot;
import io.sentin8.cron.job.CompactSuccessEvent;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.payload.PayloadRef;
import io.sentin8.cron.payload.Payloads;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.RowKey;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Turns the rows that {@link Outbox} wrote into whole CloudEvents, in the order of their positions. */
final class EventReader {
    /** Their payloads are read together. */
    private static final int EVENTS_AT_ONCE = 128;

    /** One event as it is stored. Its fields are spelled out only if someone takes it. */
    record Event(
            Environment environment,
            long position,
            UUID id,
            String type,
            UUID subject,
            Instant time,
            @Nullable PayloadRef payload,
            Supplier<String> fields) {
        JsonObject cloudEvent(@Nullable Payload found) {
            return new JsonObject()
                    .put("specversion", "1.0")
                    .put("id", id)
                    .put("source", "/sentin8/cron/" + environment)
                    .put("type", "sentin8:cron:" + type)
                    .put("subject", subject)
                    .put("time", time)
                    .put("datacontenttype", "application/json")
                    .put(
                            "data",
                            Snapshot.whole(
                                    fields.get(),
                                    payload == null
                                            ? null
                                            : requireNonNull(found).text()));
        }
    }

    private final Tx tx;
    private final BiPredicate<Event, Supplier<Object>> taker;
    private final List<Event> pending = new ArrayList<>();

    private int wanted;

    private EventReader(Tx tx, int wanted, BiPredicate<Event, Supplier<Object>> taker) {
        this.wanted = wanted;
        this.tx = tx;
        this.taker = taker;
    }

    /** Offers at most so many of the numbered events after a position, each with its CloudEvent, until one is refused. */
    static void read(Tx tx, long after, int most, BiPredicate<Event, Supplier<Object>> taker) {
        EventReader reader = new EventReader(tx, most, taker);
        Sql rows = Sql.inEnvironment("select * from cron.event_batch")
                .where("position > ?", after)
                .ordered("position", most);
        tx.sql()
                .scan(
                        rows,
                        row -> reader.events(row).stream()
                                .filter(event -> event.position() > after)
                                .allMatch(reader::add));
        reader.offerPending();
    }

    private boolean add(Event event) {
        pending.add(event);
        return --wanted > 0 && (pending.size() < EVENTS_AT_ONCE || offerPending());
    }

    private boolean offerPending() {
        Map<PayloadRef, Payload> payloads = Payloads.read(
                tx,
                pending.stream().map(Event::payload).filter(Objects::nonNull).toList());
        boolean taken = pending.stream()
                .allMatch(event -> taker.test(event, () -> event.cloudEvent(payloads.get(event.payload()))));
        pending.clear();
        return taken;
    }

    private List<Event> events(Row row) {
        UUID id = row.id("id");
        Instant time = row.instant("time");
        String data = row.text("data");
        String singleType = row.textOrNull("type");
        if (singleType != null) {
            return List.of(new Event(
                    tx.environment(),
                    row.bigint("position"),
                    id,
                    singleType,
                    row.id("subject"),
                    time,
                    null,
                    () -> data));
        }
        long first = row.bigint("position") - row.integer("size") + 1;
        List<Event> events = new ArrayList<>();
        for (JsonNode stored : Json.read(data, JsonNode.class)) {
            RowKey schedule = tx.key(UUID.fromString(stored.get(1).asString()));
            events.add(new Event(
                    tx.environment(),
                    first + events.size(),
                    new UUID(id.getMostSignificantBits(), id.getLeastSignificantBits() ^ events.size()),
                    stored.get(0).asString(),
                    schedule.id(),
                    time,
                    stored.get(2).isNull()
                            ? null
                            : new PayloadRef(schedule, stored.get(2).asLong(), PayloadRef.MOST_SHOWN),
                    () -> Json.text(
                            stored.get(3).isArray()
                                    ? CompactSuccessEvent.spelledOut(schedule, stored.get(3))
                                    : stored.get(3))));
        }
        return events;
    }
}

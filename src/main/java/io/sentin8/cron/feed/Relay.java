package io.sentin8.cron.feed;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.db.Database;
import io.sentin8.cron.db.LeaderLease;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.settings.KafkaSettings;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tenant;
import io.sentin8.cron.tenant.Tx;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Publishes each environment's feed to Kafka, from one node at a time. It notes a position only once the broker has
 * all events up to it, so a failure repeats events and loses none. It holds no transaction while it waits.
 */
public final class Relay implements AutoCloseable {
    public static final String LEASE = "relay";

    private static final Logger LOG = System.getLogger(Relay.class.getName());
    private static final int BATCH_EVENTS = 10_000;
    private static final int BATCH_BYTES = 8 << 20;
    private static final int BATCH_ENVIRONMENTS = 50;
    private static final Duration IDLE = Duration.ofMillis(400);
    private static final Duration LOOK_AGAIN = Duration.ofMillis(50);

    /** The longest that events wait for a burst of calls to end. */
    private static final long GIVE_WAY_NANOS = TimeUnit.SECONDS.toNanos(5);

    /** The producer tries for ever, so a broker that has gone shows only by its silence. */
    private static final int SILENT_SECONDS = 5;

    private static final String SILENCE = "No broker answers for the topic";
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);

    private static final String BEHIND =
            "select env from cron.unpublished() order by since limit " + BATCH_ENVIRONMENTS;
    private static final String PUBLISHED = "select published from cron.feed where env = cron.env()";
    private static final String MARK = "update cron.feed set published = greatest(published, ?) where env = cron.env()";

    /** Events on their way, and the last position of each environment among them. */
    private record Shipment(Map<Environment, Long> reached, CompletableFuture<Void> taken, long sentAt) {}

    private final KafkaSettings settings;
    private final Database database;
    private final InstantSource clock;
    private final BooleanSupplier giveWay;
    private final LeaderLease leader;
    private final Loop loop = new Loop("relay", this::step);
    private @Nullable Topic topic;
    private @Nullable Shipment shipment;
    private long lastCalm = System.nanoTime();
    private String trouble = "";
    private boolean closed;

    public Relay(KafkaSettings settings, Database database, InstantSource clock, BooleanSupplier giveWay) {
        this.settings = settings;
        this.database = database;
        this.clock = clock;
        this.giveWay = giveWay;
        this.leader = new LeaderLease(database, LEASE);
    }

    public void keepRunning(Executor executor) {
        loop.keepRunning(executor);
    }

    private synchronized Duration step() {
        if (closed || !leader.isOurs()) {
            disconnect();
            return IDLE;
        }
        try {
            return shipment == null ? shipInTurn() : follow(shipment);
        } catch (KafkaException | CompletionException failure) {
            disconnect();
            note(failure.getCause() instanceof TimeoutException ? SILENCE : KafkaSettings.cause(failure));
            return AFTER_FAILURE;
        }
    }

    private Duration follow(Shipment sent) {
        if (sent.taken().isDone()) {
            return settle(sent);
        }
        if (System.nanoTime() - sent.sentAt() > TimeUnit.SECONDS.toNanos(SILENT_SECONDS)) {
            note(SILENCE);
        }
        return IDLE;
    }

    /** Logs each cause once, and the end of the trouble, which is the empty cause. */
    private void note(String cause) {
        if (!cause.equals(trouble)) {
            trouble = cause;
            LOG.log(
                    Level.WARNING,
                    cause.isEmpty() ? "Kafka takes events again" : "Kafka takes no events, so they wait: " + cause);
        }
    }

    private Duration shipInTurn() {
        if (!giveWay.getAsBoolean()) {
            lastCalm = System.nanoTime();
        } else if (System.nanoTime() - lastCalm < GIVE_WAY_NANOS) {
            return LOOK_AGAIN;
        }
        ship();
        return IDLE;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void ship() {
        Map<Environment, Long> reached = new TreeMap<>(Comparator.comparing(Environment::id));
        List<Topic.Message> messages = new ArrayList<>();
        database.inTransaction(session -> {
            List<Environment> behind = session.query(BEHIND, row -> new Environment(row.text("env")));
            // In order, since a second relay that has not yet noticed its loss may lock the same feeds.
            behind.stream().sorted(Comparator.comparing(Environment::id)).forEach(environment -> {
                Tx tx = new Tx(session, Tenant.engine(environment), clock);
                unpublished(tx, behind.size()).forEach((position, message) -> {
                    reached.put(environment, position);
                    messages.add(message);
                });
            });
            return behind;
        });
        if (!messages.isEmpty()) {
            topic = topic == null ? new Topic(settings) : topic;
            shipment = new Shipment(reached, topic.send(messages), System.nanoTime());
            shipment.taken().whenComplete((done, failure) -> loop.wake());
        }
    }

    /** By their positions: as many as fit the environment's share of a shipment, which so many environments have parts in. */
    private static Map<Long, Topic.Message> unpublished(Tx tx, int shares) {
        Feed.numberNewEvents(tx, BATCH_EVENTS / shares);
        long published =
                tx.sql().first(PUBLISHED, row -> row.bigint("published")).orElseThrow();
        Map<Long, Topic.Message> messages = new LinkedHashMap<>();
        AtomicInteger room = new AtomicInteger(BATCH_BYTES / shares);
        EventReader.read(tx, published, BATCH_EVENTS / shares, (event, cloudEvent) -> {
            byte[] bytes = Json.bytes(cloudEvent.get());
            messages.put(event.position(), new Topic.Message(event.subject().toString(), bytes));
            return room.addAndGet(-bytes.length) > 0;
        });
        return messages;
    }

    private Duration settle(Shipment sent) {
        sent.taken().join();
        note("");
        database.inTransaction(session -> {
            sent.reached()
                    .forEach((environment, position) -> new Tx(session, Tenant.engine(environment), clock)
                            .sql()
                            .defer(MARK, rows -> {}, position));
            return sent;
        });
        shipment = null;
        return LOOK_AGAIN;
    }

    private void disconnect() {
        shipment = null;
        if (topic != null) {
            topic.close();
            topic = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        loop.stop();
        if (shipment != null
                && shipment.taken()
                        .copy()
                        .orTimeout(1, TimeUnit.SECONDS)
                        .handle((done, failure) -> failure == null)
                        .join()) {
            settle(shipment);
        }
        disconnect();
        leader.resign();
    }
}

package io.sentin8.cron.bench;

import io.sentin8.cron.json.Words;
import io.sentin8.cron.launcher.Cleanup;
import io.sentin8.cron.launcher.DataFolder;
import io.sentin8.cron.launcher.PrivatePostgres;
import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.settings.DatabaseLogin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** What all contenders share: one PostgreSQL, with the settings of {@code local}, and one receiver. */
final class Track {
    private static final Duration GIVE_UP = Duration.ofMinutes(1);

    /** A load that was fired, and the seconds from its start until its last result was in the database. */
    record Lap(Tally tally, double secondsToRecord) {}

    final Cleanup cleanup;
    final Path folder;
    final Receiver receiver;
    final Product product;

    private final DataFolder data;
    private final PrivatePostgres postgres;
    private final Map<String, Connection> connections = new HashMap<>();
    private final Map<Contender, Double> secondsToPrepareEach = new HashMap<>();
    private final Map<Peer.Kind, Contender> peers = new EnumMap<>(Peer.Kind.class);

    Track(Cleanup cleanup) throws IOException {
        this.cleanup = cleanup;
        folder = Files.createTempDirectory("sentin8-cron-benchmark-");
        cleanup.add(() -> PathUtils.deleteDirectory(folder));
        data = new DataFolder(folder);
        postgres = cleanup.add(new PrivatePostgres(data));
        postgres.start();
        receiver = cleanup.add(new Receiver());
        product = product("cron", Map.of());
    }

    /** A node of the product on a database of its own, with these settings beside the defaults. */
    Product product(String database, Map<String, String> settings) throws IOException {
        return cleanup.add(
                new Product(postgres.prepare(database), SigningKey.loadOrCreate(data), receiver.url(), settings));
    }

    Contender peer(Peer.Kind kind) {
        return peers.computeIfAbsent(kind, absent -> {
            try {
                return cleanup.add(new PeerProcess(kind, postgres.createDatabase(Words.of(kind)), receiver.url()));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
    }

    Lap run(Contender contender, Load shape) {
        return finish(contender, start(contender, shape));
    }

    /** Registers the load and lets the database settle, ahead of the due time. If that takes too long, it starts over. */
    Tally start(Contender contender, Load shape) {
        Instant began = Instant.now();
        double lead = 2.5
                + 1.3 * shape.count() * secondsToPrepareEach.getOrDefault(contender, 0.001)
                + 0.025 * shape.environments();
        Load load = shape.startingAt(contender.firstDue(shape, began.plusMillis((long) (1e3 * lead))));
        Tally tally = receiver.expect(load);
        contender.register(load);
        settle(contender);
        if (shape.environments() == 1) {
            secondsToPrepareEach.put(contender, secondsSince(began) / shape.count());
        }
        if (Instant.now().plusMillis(300).isAfter(load.due(0))) {
            System.out.println("Registering took too long for " + contender.name() + "; starting over");
            sleepUntil(load.lastDue().plusSeconds(10));
            contender.rest();
            return start(contender, shape);
        }
        return tally;
    }

    /** The processor time of the product's node and of its database sessions, in per cent of a core over so long. */
    double percentOfACore(Duration length) {
        Map<Long, Duration> before = processorTimes();
        sleepUntil(Instant.now().plus(length));
        long millis = processorTimes().entrySet().stream()
                .mapToLong(process -> process.getValue()
                        .minus(before.getOrDefault(process.getKey(), Duration.ZERO))
                        .toMillis())
                .sum();
        return 100.0 * millis / length.toMillis();
    }

    private Map<Long, Duration> processorTimes() {
        String sessions =
                sql(product, "select string_agg(pid::text, ' ') from pg_stat_activity where usename = 'cron_service'");
        return Stream.concat(
                        Stream.of(product.node()),
                        Stream.of(sessions.split(" ", -1))
                                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream()))
                .collect(Collectors.toMap(
                        ProcessHandle::pid,
                        process -> process.info().totalCpuDuration().orElse(Duration.ZERO)));
    }

    /** Schedules are usually registered long before they fire, so the work of having stored them is over. */
    void settle(Contender contender) {
        sql(contender, "vacuum analyze");
        sql(contender, "checkpoint");
    }

    Lap finish(Contender contender, Tally tally) {
        Load load = tally.load();
        Instant limit = load.lastDue().plus(GIVE_UP);
        waitUntil(limit, () -> tally.lost() == 0);
        waitUntil(limit, () -> sql(contender, contender.unrecorded(load)).equals("f"));
        Lap lap = new Lap(tally, secondsSince(tally.start()));
        contender.rest();
        check(contender, tally);
        return lap;
    }

    /** A lost, early or repeated call of the product's fails the run. */
    void check(Contender contender, Tally tally) {
        if (contender instanceof Product && tally.lost() + tally.early() + tally.repeated() > 0) {
            throw new IllegalStateException("The product lost %d calls, made %d early and repeated %d"
                    .formatted(tally.lost(), tally.early(), tally.repeated()));
        }
    }

    /** Runs a statement as the superuser, and answers its first value, if it has one. */
    String sql(Contender contender, String sql) {
        try {
            if (!connections.containsKey(contender.database())) {
                DatabaseLogin login = postgres.superuser(contender.database());
                connections.put(
                        contender.database(),
                        new DatabaseLogin(login.url() + "?socketTimeout=0", login.user(), login.password()).connect());
            }
            try (Statement statement = connections.get(contender.database()).createStatement()) {
                return statement.execute(sql) && statement.getResultSet().next()
                        ? statement.getResultSet().getString(1)
                        : "";
            }
        } catch (IOException | SQLException failure) {
            throw new IllegalStateException(sql, failure);
        }
    }

    static void waitUntil(Instant limit, BooleanSupplier done) {
        while (!done.getAsBoolean() && Instant.now().isBefore(limit)) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(25));
        }
    }

    static void sleepUntil(Instant time) {
        waitUntil(time, () -> false);
    }

    static double secondsSince(Instant start) {
        return start.until(Instant.now(), ChronoUnit.MICROS) / 1e6;
    }
}

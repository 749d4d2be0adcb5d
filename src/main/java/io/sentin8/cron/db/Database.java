package io.sentin8.cron.db;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.DatabaseLogin;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EntityTransaction;
import jakarta.persistence.spi.PersistenceProvider;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A pool of connections, and transactions on it. A failure of the database as a whole becomes a 503 problem. */
public final class Database implements AutoCloseable {
    private static final Logger LOG = System.getLogger(Database.class.getName());

    /**
     * Statistics call an environment empty until just after its burst, so no plan may rest on them. Every statement
     * has an index to follow, and a high price on index entries makes a look-up by row address beat any scan.
     */
    private static final String PLANS = """
            jit=off enable_seqscan=off enable_bitmapscan=off cpu_index_tuple_cost=100 enable_hashjoin=off
            enable_mergejoin=off enable_memoize=off max_parallel_workers_per_gather=0 plan_cache_mode=force_generic_plan
            """;

    private static final String FOR_REQUESTS = PLANS + "lock_timeout=15s idle_in_transaction_session_timeout=10s";

    /** A host that dies closes no connection, so this timeout is how long its locks keep slots from other nodes. */
    private static final String FOR_ENGINE =
            PLANS + "enable_sort=off lock_timeout=15s idle_in_transaction_session_timeout=2500ms";

    /** The poller, two each for the tick and the recorder, and one for the clock and the health probe. */
    private static final int ENGINE_CONNECTIONS = 6;

    /** A lost connection, a shutdown, no resources, a lock that stays held, a deadlock, or a read-only standby. */
    private static final Pattern OUTAGE = Pattern.compile("08...|57P0.|53...|55P03|40P01|25P03|25006");

    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(3);
    private static final int PROBE_TIMEOUT_MS = 2_000;

    /** Where only standbys can be reached, it is down. */
    public enum State {
        UP,
        READ_ONLY,
        DOWN
    }

    private final String configure;
    private final ReadOnlyWatch readOnlyWatch = new ReadOnlyWatch();
    private final Reconnecting connections;
    private final ConnectionQueue queue;
    private final HikariDataSource pool;
    private final EntityManagerFactory entities;
    private final List<Consumer<Object>> observers = new CopyOnWriteArrayList<>();

    private Database(String name, DatabaseLogin login, int size, String settings) {
        // For each transaction, since a pooler may give each one another session.
        configure = Stream.of(settings.split("\\s+", -1))
                .map(setting -> "set_config('" + setting.replace("=", "', '") + "', true)")
                .collect(Collectors.joining(", ", "select ", ""));
        connections = new Reconnecting(login, readOnlyWatch::noteReadOnlyConnection);
        HikariConfig config = new HikariConfig();
        config.setPoolName(name);
        config.setDataSource(connections);
        config.setInitializationFailTimeout(-1); // the node has checked the database already
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(Math.min(size, ENGINE_CONNECTIONS));
        config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        queue = new ConnectionQueue(size, CONNECTION_WAIT);
        config.setValidationTimeout(PROBE_TIMEOUT_MS);
        pool = new HikariDataSource(config);
        // Not through Persistence, which on WildFly knows only the server's own provider.
        entities = ServiceLoader.load(PersistenceProvider.class)
                .findFirst()
                .orElseThrow()
                .createEntityManagerFactory(
                        "cron",
                        Map.of(
                                "jakarta.persistence.nonJtaDataSource",
                                pool,
                                "eclipselink.persistencexml",
                                "META-INF/cron-persistence.xml",
                                "eclipselink.session-name",
                                name + UUID.randomUUID()));
        readOnlyWatch.start(pool.getHikariPoolMXBean(), this::state);
    }

    public static Database forRequests(DatabaseLogin login, int size) {
        return new Database("requests", login, size, FOR_REQUESTS);
    }

    /** The engine has connections of its own, so that no flood of requests makes it late. */
    public static Database forEngine(DatabaseLogin login) {
        return new Database("engine", login, ENGINE_CONNECTIONS, FOR_ENGINE);
    }

    /** The observer hears, on the committing thread, of each such report of a transaction. */
    public <T> void observe(Class<T> kind, Consumer<T> observer) {
        observers.add(report -> {
            if (kind.isInstance(report)) {
                observer.accept(kind.cast(report));
            }
        });
    }

    public <T> T inTransaction(Function<Session, T> work) {
        return queue.inTurn(() -> transact(work));
    }

    private <T> T transact(Function<Session, T> work) {
        try (EntityManager manager = entities.createEntityManager()) {
            EntityTransaction transaction = manager.getTransaction();
            try {
                transaction.begin();
                Session session = new Session(manager);
                session.defer(configure, rows -> {});
                T result = work.apply(session);
                session.flush();
                transaction.commit();
                observers.forEach(session.reports()::forEach);
                return result;
            } finally {
                rollBackIfOpen(transaction);
            }
        } catch (RuntimeException failure) {
            throw isOutage(failure)
                    ? Problem.unavailable(
                            "The database is " + (Causes.isReadOnly(failure) ? "read-only" : "not available")
                                    + "; try again shortly",
                            failure)
                    : failure;
        }
    }

    private static void rollBackIfOpen(EntityTransaction transaction) {
        try {
            if (transaction.isActive()) {
                transaction.rollback();
            }
        } catch (RuntimeException lost) {
            LOG.log(Level.DEBUG, "The connection was lost, which rolls back as well", lost);
        }
    }

    private static boolean isOutage(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof SQLTransientConnectionException
                        || (cause instanceof SQLException sql
                                && OUTAGE.matcher(String.valueOf(sql.getSQLState()))
                                        .matches()));
    }

    /** Asks the database now. It waits for no table's lock. */
    public State state() {
        try (Connection connection = pool.getConnection()) {
            connection.setNetworkTimeout(Runnable::run, PROBE_TIMEOUT_MS); // the pool puts it back
            return DatabaseLogin.isReadOnly(connection) ? State.READ_ONLY : State.UP;
        } catch (SQLException unreachable) {
            return State.DOWN;
        }
    }

    @Override
    public void close() {
        readOnlyWatch.close();
        connections.close();
        entities.close();
        pool.close();
    }
}

package io.sentin8.cron.db;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.settings.DatabaseLogin;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.EntityTransaction;
import jakarta.persistence.Persistence;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A pool of connections, and transactions on it. A failure of the database as a whole becomes a 503 problem. */
public final class Database implements AutoCloseable {
    private static final Logger LOG = System.getLogger(Database.class.getName());

    /**
     * Statistics call an environment empty until just after its burst, so no plan may rest on them. Every statement
     * has an index to follow, and a high price on index entries makes a look-up by row address beat any scan.
     */
    private static final String SESSION = """
            set jit = off; set enable_seqscan = off; set enable_bitmapscan = off; set cpu_index_tuple_cost = 100;
            set enable_hashjoin = off; set enable_mergejoin = off; set enable_memoize = off;
            set max_parallel_workers_per_gather = 0;
            set lock_timeout = '15s'; set idle_in_transaction_session_timeout = '10s';
            set plan_cache_mode = force_generic_plan;
            """;

    private static final String ENGINE_SESSION = "set enable_sort = off";

    /** The lookout, the tick and its helper, the recorder, and one for the clock and the health probe. */
    private static final int ENGINE_CONNECTIONS = 5;

    /** A lost connection, a shutdown, no resources, a lock that stays held, a deadlock, or a read-only standby. */
    private static final Pattern OUTAGE = Pattern.compile("08...|57P0.|53...|55P03|40P01|25P03|25006");

    private final HikariDataSource pool;
    private final EntityManagerFactory entities;
    private final List<Consumer<Object>> observers = new CopyOnWriteArrayList<>();

    private Database(String name, DatabaseLogin login, int size, String session) {
        HikariConfig config = new HikariConfig();
        config.setPoolName(name);
        config.setDriverClassName(org.postgresql.Driver.class.getName());
        config.setJdbcUrl(login.url());
        config.setDataSourceProperties(login.properties());
        config.setConnectionInitSql(session);
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(Math.min(size, ENGINE_CONNECTIONS));
        config.setConnectionTimeout(3_000);
        config.setValidationTimeout(2_000);
        pool = new HikariDataSource(config);
        entities = Persistence.createEntityManagerFactory(
                "cron",
                Map.of(
                        "jakarta.persistence.nonJtaDataSource",
                        pool,
                        "eclipselink.session-name",
                        name + UUID.randomUUID()));
    }

    public static Database forRequests(DatabaseLogin login, int size) {
        return new Database("requests", login, size, SESSION);
    }

    /** The engine has connections of its own, so that no flood of requests makes it late. */
    public static Database forEngine(DatabaseLogin login) {
        return new Database("engine", login, ENGINE_CONNECTIONS, SESSION + ENGINE_SESSION);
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
        try (EntityManager manager = entities.createEntityManager()) {
            EntityTransaction transaction = manager.getTransaction();
            try {
                transaction.begin();
                Session session = new Session(manager);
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
                    ? Problem.unavailable("The database is not available; try again shortly", failure)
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

    public boolean answers() {
        try (Connection connection = pool.getConnection()) {
            return connection.isValid(2);
        } catch (SQLException unreachable) {
            return false;
        }
    }

    @Override
    public void close() {
        entities.close();
        pool.close();
    }
}

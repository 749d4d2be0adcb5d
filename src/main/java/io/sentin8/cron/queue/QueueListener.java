package io.sentin8.cron.queue;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.job.QueueNotice;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.schedule.DuePoll;
import io.sentin8.cron.settings.DatabaseLogin;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hc.core5.concurrent.DefaultThreadFactory;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/**
 * Hears of the queue jobs that any node commits. It also asks the database once a second, because notifications are
 * lost with their connection, and nothing listens behind a pooler.
 */
final class QueueListener implements AutoCloseable {
    private static final Duration POLL_EVERY = Duration.ofSeconds(1);
    private static final Duration TRY_AGAIN_BEHIND_POOLER = Duration.ofMinutes(1);
    private static final int SILENT_AFTER_MS = 2_000;

    private final DatabaseLogin login;
    private final DuePoll poll;
    private final BooleanSupplier hasWorkers;
    private final Consumer<QueueNotice> onDue;
    private final Loop listening = new Loop("queue listener", this::listen);
    private final Loop polling = new Loop("poller of queues", this::pollIfWanted);
    private final ExecutorService threads =
            Executors.newCachedThreadPool(new DefaultThreadFactory("cron-queue-listener", true));
    private @Nullable Connection connection;

    QueueListener(DatabaseLogin login, DuePoll poll, BooleanSupplier hasWorkers, Consumer<QueueNotice> onDue) {
        this.login = login;
        this.poll = poll;
        this.hasWorkers = hasWorkers;
        this.onDue = onDue;
    }

    /** A node on which no worker ever asks never opens the connection. */
    void keepListening() {
        listening.keepRunning(threads);
        polling.keepRunning(threads);
    }

    Duration listen() {
        try {
            Connection open = connected();
            if (open == null) {
                return TRY_AGAIN_BEHIND_POOLER;
            }
            PGNotification[] heard = open.unwrap(PGConnection.class).getNotifications((int) POLL_EVERY.toMillis());
            Stream.of(heard).forEach(news -> onDue.accept(QueueNotice.parse(news.getParameter())));
            // Asking also finds a connection that has gone silent. Jobs may be committed on another server by now.
            if (heard.length == 0 && DatabaseLogin.isReadOnly(open)) {
                disconnect();
            }
        } catch (SQLException lost) {
            if (disconnect()) {
                throw Problem.unavailable("The database is not available", lost);
            }
        }
        return Duration.ZERO;
    }

    /** Null behind a pooler, which would pass the listening session on to its other clients. */
    private synchronized @Nullable Connection connected() throws SQLException {
        if (threads.isShutdown()) {
            throw new SQLException("The node is stopping");
        }
        if (connection == null) {
            connection = login.connect();
            connection.setNetworkTimeout(Runnable::run, SILENT_AFTER_MS);
            if (!listenIfDirect(connection)) {
                disconnect();
            }
            polling.wake();
        }
        return connection;
    }

    /** A pooler greets its client with a process id of its own making. */
    private static boolean listenIfDirect(Connection open) throws SQLException {
        try (Statement statement = open.createStatement();
                ResultSet server = statement.executeQuery("select pg_backend_pid()")) {
            boolean direct = server.next()
                    && server.getInt(1) == open.unwrap(PGConnection.class).getBackendPID();
            if (direct) {
                statement.execute("listen " + QueueNotice.CHANNEL);
            }
            return direct;
        }
    }

    /** Answers whether the listener is still wanted. */
    private synchronized boolean disconnect() {
        try {
            if (connection != null) {
                connection.abort(Runnable::run);
            }
        } catch (SQLException refused) {
            throw new IllegalStateException(refused);
        } finally {
            connection = null;
        }
        return !threads.isShutdown();
    }

    private Duration pollIfWanted() {
        if (hasWorkers.getAsBoolean()) {
            QueueNotice.among(poll.within(POLL_EVERY.multipliedBy(2))).forEach(onDue);
        }
        return POLL_EVERY;
    }

    @Override
    public void close() {
        listening.stop();
        polling.stop();
        threads.shutdown();
        disconnect();
    }
}

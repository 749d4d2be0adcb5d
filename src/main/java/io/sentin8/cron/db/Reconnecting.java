package io.sentin8.cron.db;

import io.sentin8.cron.settings.DatabaseLogin;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.postgresql.ds.PGSimpleDataSource;

/** Opens connections, and keeps trying while the server is away. The pool alone would wait up to 5 s between tries. */
final class Reconnecting extends PGSimpleDataSource implements AutoCloseable {
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(200);

    /** No connection, only a standby, or a server that is starting or stopping. */
    private static final Pattern AWAY = Pattern.compile("0800[136]|57P03");

    private final DatabaseLogin login;
    private final Runnable onReadOnly;
    private volatile boolean closed;

    Reconnecting(DatabaseLogin login, Runnable onReadOnly) {
        this.login = login;
        this.onReadOnly = onReadOnly;
    }

    @Override
    public Connection getConnection() throws SQLException {
        for (Level level = Level.WARNING; ; level = Level.DEBUG) {
            try {
                return open();
            } catch (SQLException failure) {
                if (closed
                        || !AWAY.matcher(String.valueOf(failure.getSQLState())).matches()) {
                    throw failure;
                }
                System.getLogger(Reconnecting.class.getName())
                        .log(level, "No connection to the database yet: " + failure.getMessage());
                LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
            }
        }
    }

    private Connection open() throws SQLException {
        Connection connection = login.connect();
        try {
            if (DatabaseLogin.isReadOnly(connection)) {
                onReadOnly.run();
            }
            return connection;
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}

package io.sentin8.cron.settings;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;

/** Where the database is, and who to be there. */
public record DatabaseLogin(String url, String user, String password) {
    private static final String NO_SERVER = "08001";

    public static DatabaseLogin service(SettingSource source) {
        return from(source, "CRON_DB_USER", "CRON_DB_PASSWORD", "the service's database role");
    }

    public static DatabaseLogin admin(SettingSource source) {
        return from(source, "CRON_DB_ADMIN_USER", "CRON_DB_ADMIN_PASSWORD", "the database role that owns the schema");
    }

    private static DatabaseLogin from(SettingSource source, String user, String password, String meaning) {
        String form = "a JDBC URL such as jdbc:postgresql://localhost:5432/cron";
        String url = source.required("CRON_DB_URL", form);
        if (org.postgresql.Driver.parseURL(url, null) == null) {
            throw new StartupRefusal("CRON_DB_URL must be " + form);
        }
        return new DatabaseLogin(
                url, source.required(user, meaning), source.secret(password).orElse(""));
    }

    /**
     * Connects to the server in the URL that takes writes, or else to a primary that is read-only. Never to a standby:
     * its old rows could make a request, such as a pause, look done already.
     */
    public Connection connect() throws SQLException {
        Connection connection = connectPreferringWritable();
        try {
            if (holds(connection, "select pg_is_in_recovery()")) {
                throw new SQLException("The server that answers is a standby, and no other takes writes", NO_SERVER);
            }
            return connection;
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }

    /** The driver's own preferPrimary would hide why servers refuse, such as for a wrong password. */
    private Connection connectPreferringWritable() throws SQLException {
        try {
            return connectTo("primary");
        } catch (SQLException failure) {
            if (NO_SERVER.equals(failure.getSQLState())) {
                return connectTo("any");
            }
            throw failure;
        }
    }

    private Connection connectTo(String serverType) throws SQLException {
        Properties properties = properties();
        properties.put("targetServerType", serverType);
        return requireNonNull(new org.postgresql.Driver().connect(url, properties));
    }

    /** Reads no table, so it waits for no lock. */
    public static boolean isReadOnly(Connection connection) throws SQLException {
        return holds(connection, "select current_setting('transaction_read_only')::boolean");
    }

    private static boolean holds(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet answer = statement.executeQuery(query)) {
            return answer.next() && answer.getBoolean(1);
        }
    }

    /** Driver settings; any of them in the URL wins. */
    public Properties properties() {
        Properties properties = new Properties();
        properties.putAll(Map.of(
                "user", user,
                "password", password,
                "ApplicationName", "sentin8-cron",
                "socketTimeout", "30",
                "tcpKeepAlive", "true",
                "reWriteBatchedInserts", "true",
                "prepareThreshold", "2",
                "stringtype", "unspecified", // lets JSON and null ids bind
                "logServerErrorDetail", "false")); // the detail would quote payloads
        properties.putAll(Map.of(
                "hostRecheckSeconds", "1", // how long the driver takes a promoted server for a standby
                "connectTimeout", "2")); // what a dead host costs before the next is tried
        return properties;
    }

    @Override
    public String toString() {
        return user;
    }
}

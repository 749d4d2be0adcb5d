package io.sentin8.cron.testing;

import io.sentin8.cron.launcher.Cleanup;
import io.sentin8.cron.launcher.DataFolder;
import io.sentin8.cron.launcher.PrivatePostgres;
import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.settings.DatabaseLogin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** One real PostgreSQL for all the tests of a JVM, set up as {@code local} does it. */
public final class TestDatabase {
    public static final DataFolder FOLDER;
    public static final PrivatePostgres POSTGRES;
    public static final DatabaseLogin SERVICE;
    public static final SigningKey KEY;

    static {
        try {
            Cleanup cleanup = new Cleanup();
            Path path = Files.createTempDirectory("sentin8-cron-test-");
            cleanup.add(() -> PathUtils.deleteDirectory(path));
            FOLDER = new DataFolder(path);
            POSTGRES = cleanup.add(new PrivatePostgres(FOLDER));
            POSTGRES.start();
            SERVICE = POSTGRES.prepare("cron");
            KEY = SigningKey.loadOrCreate(FOLDER);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private TestDatabase() {}

    public static Connection superuser() throws IOException, SQLException {
        return POSTGRES.superuser("cron").connect();
    }

    /** The service's role at another database or server. */
    public static DatabaseLogin service(String url) {
        return new DatabaseLogin(url, SERVICE.user(), SERVICE.password());
    }

    /** For another server, whose roles then have the passwords that they have here. */
    public static DataFolder folderWithSamePasswords(Path path) throws IOException {
        Files.createDirectories(path);
        for (String name : List.of("postgres-password", "owner-password", "service-password")) {
            Files.copy(FOLDER.path().resolve(name), path.resolve(name));
        }
        return new DataFolder(path);
    }

    public static int port(DatabaseLogin login) {
        return address(login).getPort();
    }

    private static URI address(DatabaseLogin login) {
        return URI.create(login.url().substring("jdbc:".length()));
    }

    /** The environment in which PostgreSQL's own programs use a login. */
    public static Map<String, String> clientSettings(DatabaseLogin login) {
        return Map.of(
                "PGHOST", address(login).getHost(),
                "PGPORT", String.valueOf(port(login)),
                "PGDATABASE", address(login).getPath().substring(1),
                "PGUSER", login.user(),
                "PGPASSWORD", login.password());
    }

    /** Runs statements as the superuser, past every policy. */
    public static void execute(String sql) {
        try {
            execute(POSTGRES.superuser("cron"), sql);
        } catch (IOException | SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    public static void execute(DatabaseLogin login, String sql) throws SQLException {
        try (Connection connection = login.connect()) {
            execute(connection, sql);
        }
    }

    public static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public static void alterSystem(Connection superuser, String setting) throws SQLException {
        execute(superuser, "alter system set " + setting);
        execute(superuser, "select pg_reload_conf()");
    }

    public static List<String> column(Connection connection, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    public static List<String> tenantTables() {
        try (Connection connection = superuser()) {
            return column(connection, "select 'cron.' || tablename from pg_policies where policyname = 'tenant'");
        } catch (IOException | SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** The settings of {@code serve} on another database of this server. */
    public static Map<String, String> settings(DatabaseLogin database, int port) {
        Map<String, String> settings = settings();
        settings.putAll(Map.of(
                "CRON_DB_URL", database.url(), "CRON_HTTP_HOST", "127.0.0.1", "CRON_HTTP_PORT", String.valueOf(port)));
        return settings;
    }

    /** The settings of a node on this database. */
    public static Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>(KEY.trustSettings());
        settings.put("CRON_DB_URL", SERVICE.url());
        settings.put("CRON_DB_USER", SERVICE.user());
        settings.put("CRON_DB_PASSWORD", SERVICE.password());
        settings.put("CRON_DEV_CALLBACK_TOKEN", Owner.BEARER);
        return settings;
    }
}

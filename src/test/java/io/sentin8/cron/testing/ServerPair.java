package io.sentin8.cron.testing;

import static io.sentin8.cron.testing.Documents.patiently;
import static io.sentin8.cron.testing.TestDatabase.column;

import io.sentin8.cron.launcher.DataFolder;
import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.launcher.PrivatePostgres;
import io.sentin8.cron.settings.DatabaseLogin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** A primary PostgreSQL, and the place for a streaming standby. The two swap roles at each promotion. */
public final class ServerPair implements AutoCloseable {
    private record Server(Path folder, int port, PrivatePostgres postgres) {
        static Server in(Path folder) throws IOException {
            int port = Listener.freePort(0);
            DataFolder data = TestDatabase.folderWithSamePasswords(folder);
            Files.writeString(folder.resolve("postgres-port"), String.valueOf(port));
            return new Server(folder, port, new PrivatePostgres(data));
        }

        Path data() {
            return folder.resolve("postgres/data");
        }

        Path pidFile() {
            return data().resolve("postmaster.pid");
        }

        /** Past the product's own way to connect, which refuses a standby. */
        Connection superuser() throws IOException, SQLException {
            DatabaseLogin login = postgres.superuser("cron");
            return DriverManager.getConnection(login.url(), login.user(), login.password());
        }
    }

    private final Programs programs;
    private final DatabaseLogin service;
    private volatile Server primary;
    private volatile Server other;
    private Socket reservation = new Socket();

    public ServerPair(Programs programs) throws IOException {
        this.programs = programs;
        primary = Server.in(programs.folder().resolve("first"));
        primary.postgres().start();
        other = Server.in(programs.folder().resolve("second"));
        reserveOtherPort();
        primary.postgres().prepare("cron");
        service = TestDatabase.service(
                "jdbc:postgresql://127.0.0.1:%d,127.0.0.1:%d/cron".formatted(other.port(), primary.port()));
    }

    /** So that it refuses connections while its server is away, and no other program gets it. */
    private void reserveOtherPort() throws IOException {
        reservation.close();
        reservation = new Socket();
        reservation.setReuseAddress(true);
        reservation.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), other.port()));
    }

    /** Its URL lists both servers, and the first standby before the first primary. */
    public DatabaseLogin service() {
        return service;
    }

    public DatabaseLogin owner() throws IOException {
        DatabaseLogin owner = primary.postgres().createDatabase("cron");
        return new DatabaseLogin(service.url(), owner.user(), owner.password());
    }

    /** On the primary. */
    public Connection superuser() throws IOException, SQLException {
        return primary.superuser();
    }

    /** Once this returns, the primary answers no commit before the standby has it. */
    public void startStandby() throws IOException, SQLException {
        other.postgres().stop();
        Path home = other.data().getParent();
        if (Files.exists(home)) {
            PathUtils.deleteDirectory(home);
        }
        DatabaseLogin source = primary.postgres().superuser("cron");
        programs.start(
                        TestDatabase.clientSettings(source),
                        Programs.installed("pg_basebackup"),
                        "--pgdata=" + other.data(),
                        "--write-recovery-conf",
                        "--checkpoint=fast",
                        "--no-sync")
                .exits(0);
        Files.writeString(
                other.data().resolve("postgresql.auto.conf"),
                "synchronous_standby_names = ''\n",
                StandardOpenOption.APPEND);
        programs.start(Map.of(), "chown", "-R", Files.getOwner(primary.data()).getName(), home.toString())
                .exits(0);
        reservation.close();
        other.postgres().start();
        try (Connection connection = superuser()) {
            TestDatabase.alterSystem(connection, "synchronous_standby_names = '*'");
            patiently()
                    .atMost(Duration.ofMinutes(5))
                    .until(() -> column(
                                    connection, "select sync_state from pg_stat_replication where state = 'streaming'")
                            .equals(List.of("sync")));
            column(connection, "select pg_logical_emit_message(true, 'all before this has arrived', '')");
        }
    }

    /** Returns when the standby takes writes. What becomes of the old primary is the caller's business. */
    public void promoteStandby() throws IOException, SQLException {
        try (Connection connection = other.superuser()) {
            column(connection, "select pg_promote(true, 300)");
        }
        Server promoted = other;
        other = primary;
        primary = promoted;
        if (!Files.exists(other.pidFile())) {
            reserveOtherPort();
        }
    }

    /** Without a checkpoint, so that it would have to recover from its log. */
    public void crashPrimary() throws IOException {
        Path pidFile = primary.pidFile();
        programs.start(
                        Map.of(),
                        "sh",
                        "-c",
                        "kill -QUIT " + Files.readAllLines(pidFile).get(0))
                .exits(0);
        patiently().until(() -> !Files.exists(pidFile));
    }

    public void restartPrimary() throws IOException {
        primary.postgres().start();
    }

    @Override
    public void close() throws IOException {
        reservation.close();
        primary.postgres().close();
        other.postgres().close();
    }
}

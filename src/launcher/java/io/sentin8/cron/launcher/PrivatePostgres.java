package io.sentin8.cron.launcher;

import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.settings.StartupRefusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** A PostgreSQL server of one's own, in a data folder. It listens on loopback only, and every role has a password. */
public final class PrivatePostgres implements AutoCloseable {
    private static final String SETTINGS =
            "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c shared_buffers=256MB"
                    + " -c max_wal_size=2GB -c autovacuum_naptime=5s";

    private final DataFolder folder;
    private final Path home;
    private final PostgresPrograms programs;
    private int port;

    public PrivatePostgres(DataFolder folder) throws IOException {
        this(folder, folder.read("postgres/data/PG_VERSION").map(Integer::valueOf));
    }

    PrivatePostgres(DataFolder folder, Optional<Integer> majorVersion) throws IOException {
        this.folder = folder;
        this.home = folder.file("postgres");
        this.programs = PostgresPrograms.find(majorVersion);
    }

    /** Keeps its port from one start to the next, so that other nodes find it again. */
    synchronized void choosePort() throws IOException {
        if (!Files.exists(home.resolve("data"))) {
            initialise();
        }
        port = folder.read("postgres-port").map(Integer::valueOf).orElse(0);
        if (Listener.freePort(port) != port && !answers()) {
            stop();
            port = Listener.freePort(port);
            folder.write("postgres-port", String.valueOf(port));
        }
    }

    public synchronized void start() throws IOException {
        choosePort();
        if (answers()) {
            return; // it outlived a launcher that was killed
        }
        stop();
        if (control("start", "-t", "600", "-l", inHome("log"), "-o", SETTINGS + " -p " + port)
                        .status()
                != 0) {
            throw new StartupRefusal("PostgreSQL did not start; the cause is at the end of " + home.resolve("log"));
        }
    }

    /** Works under another name, so that a start that is cut short leaves no half-made database. */
    private void initialise() throws IOException {
        if (Files.exists(home)) {
            PathUtils.deleteDirectory(home);
        }
        Files.createDirectory(home, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Path password = Files.writeString(home.resolve("password"), folder.secret("postgres-password"));
        PostgresPrograms.handOver(home);
        PostgresPrograms.handOver(password);
        PostgresPrograms.Output output = programs.run(
                home,
                List.of(
                        programs.program("initdb"),
                        "-D",
                        inHome("new"),
                        "-U",
                        "postgres",
                        "--pwfile",
                        inHome("password"),
                        "-A",
                        "scram-sha-256",
                        "-E",
                        "UTF8",
                        "--no-locale"));
        Files.delete(password);
        if (output.status() != 0) {
            throw new StartupRefusal("PostgreSQL could not make its data folder: " + output.text());
        }
        Files.move(home.resolve("new"), home.resolve("data"));
    }

    private boolean answers() throws IOException {
        try (Connection connection = superuser("postgres").connect()) {
            return connection.isValid(2);
        } catch (SQLException down) {
            return false;
        }
    }

    /** Makes sure that a database exists and has the current schema. Answers the login for nodes. */
    public DatabaseLogin prepare(String database) throws IOException {
        DatabaseLogin service = serviceLogin(database);
        try {
            SchemaCheck.run(service);
        } catch (StartupRefusal notYet) {
            SchemaSetup.run(createDatabase(database), service);
        }
        return service;
    }

    /** Known once the port is chosen, before the server runs. */
    DatabaseLogin serviceLogin(String database) throws IOException {
        return new DatabaseLogin(url(database), "cron_service", folder.secret("service-password"));
    }

    /** Makes sure that a database exists. Answers the login of its owner, who is no superuser. */
    public DatabaseLogin createDatabase(String database) throws IOException {
        DatabaseLogin owner = new DatabaseLogin(url(database), "cron_owner", folder.secret("owner-password"));
        try (Connection connection = superuser("postgres").connect();
                Statement statement = connection.createStatement()) {
            SchemaSetup.createRoleIfMissing(connection, owner, "createrole");
            if (SchemaSetup.first(connection, "select datname from pg_database where datname = ?", database)
                    .isEmpty()) {
                statement.execute("create database " + database + " owner " + owner.user());
            }
            return owner;
        } catch (SQLException failure) {
            throw new StartupRefusal("Cannot create the local database: " + failure.getMessage(), failure);
        }
    }

    public DatabaseLogin superuser(String database) throws IOException {
        return new DatabaseLogin(url(database), "postgres", folder.secret("postgres-password"));
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + Math.max(port, 1) + "/" + database;
    }

    public synchronized void stop() {
        control("stop", "-m", "fast");
    }

    private PostgresPrograms.Output control(String... arguments) {
        List<String> command = new ArrayList<>(List.of(programs.program("pg_ctl"), "-D", inHome("data"), "-w"));
        command.addAll(List.of(arguments));
        return programs.run(home, command);
    }

    private String inHome(String name) {
        return PostgresPrograms.nameOf(home) + "/" + name;
    }

    @Override
    public void close() throws IOException {
        stop();
        programs.close();
    }
}

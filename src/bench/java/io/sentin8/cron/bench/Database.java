package io.sentin8.cron.bench;

import io.sentin8.cron.launcher.DataFolder;
import io.sentin8.cron.launcher.PrivatePostgres;
import io.sentin8.cron.settings.DatabaseLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** One contender's PostgreSQL, with the settings of {@code local}. It is a whole server, so all its work is that contender's. */
final class Database implements AutoCloseable {
    private static final String NAME = "cron";

    final DataFolder folder = new DataFolder(Files.createTempDirectory("sentin8-cron-benchmark-"));
    final DatabaseLogin owner;
    final DatabaseLogin service;

    private final PrivatePostgres postgres = new PrivatePostgres(folder);
    private Connection session;

    Database() throws IOException {
        postgres.start();
        owner = postgres.createDatabase(NAME);
        service =
                new DatabaseLogin(owner.url(), "cron_service", UUID.randomUUID().toString());
        // So that `local` can run on this folder too.
        Files.writeString(folder.path().resolve("service-password"), service.password());
        session = connect();
    }

    /** {@code local} stops the server when it ends. */
    void startAgain() throws IOException {
        postgres.start();
        session = connect();
    }

    /** As the superuser. */
    Connection connect() throws IOException {
        DatabaseLogin login = postgres.superuser(NAME);
        try {
            return new DatabaseLogin(login.url() + "?socketTimeout=0", login.user(), login.password()).connect();
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
    }

    /** Runs a statement as the superuser, and answers its first value, if it has one. */
    String sql(String sql) {
        try (Statement statement = session.createStatement()) {
            return statement.execute(sql) && statement.getResultSet().next()
                    ? statement.getResultSet().getString(1)
                    : "";
        } catch (SQLException failure) {
            throw new IllegalStateException(sql, failure);
        }
    }

    boolean isTrue(String query) {
        return sql(query).equals("t");
    }

    double number(String query) {
        return Double.parseDouble(sql(query));
    }

    /** Schedules are usually registered long before they fire, so the work of having stored them is over. */
    void settle() {
        sql("vacuum analyze");
        sql("checkpoint");
    }

    /** Of all the server's processes, but for the benchmark's own session. */
    double processorSeconds() {
        ProcessHandle own =
                ProcessHandle.of((long) number("select pg_backend_pid()")).orElseThrow();
        ProcessHandle postmaster = own.parent().orElseThrow();
        return ProcessorTime.secondsOf(postmaster)
                + postmaster
                        .children()
                        .filter(child -> !child.equals(own))
                        .mapToDouble(ProcessorTime::secondsOf)
                        .sum();
    }

    /** Of the node's sessions alone, without vacuum and the server's other upkeep. They must outlast what is measured. */
    double sessionSeconds() {
        return Stream.of(sql("select string_agg(pid::text, ' ') from pg_stat_activity where usename = 'cron_service'")
                        .split(" ", -1))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .mapToDouble(ProcessorTime::secondsOf)
                .sum();
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(folder.path())) {
            postgres.close();
            PathUtils.deleteDirectory(folder.path());
        }
    }
}

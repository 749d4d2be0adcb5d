package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.patiently;

import io.sentin8.cron.launcher.Listener;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.testing.Documents;
import io.sentin8.cron.testing.Link;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** One packaged node, with its own link to the database. Whenever it ends, it is started again. */
final class Member {
    private static final Path FAKE_TIME = Path.of(
            "/usr/lib",
            System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu/faketime/libfaketimeMT.so.1");

    final Link link;
    final String url;
    private final Programs programs;
    private final Map<String, String> settings;
    private final Thread supervisor = new Thread(this::supervise);
    private volatile Programs.Run run;
    private volatile boolean serving;
    private volatile boolean retired;

    /** The clock's error is as libfaketime writes it, such as {@code +60}; empty for none. */
    Member(Programs programs, DatabaseLogin database, String clockError) throws IOException {
        this.programs = programs;
        int port = Listener.freePort(0);
        url = "http://127.0.0.1:" + port;
        link = new Link(database);
        settings = TestDatabase.settings(database, port);
        settings.put("CRON_DB_URL", link.url());
        if (!clockError.isEmpty()) {
            org.junit.jupiter.api.Assumptions.assumeTrue(Files.exists(FAKE_TIME), "libfaketime is not installed");
            settings.putAll(Map.of(
                    "LD_PRELOAD",
                    FAKE_TIME.toString(),
                    "FAKETIME",
                    clockError,
                    "FAKETIME_DONT_FAKE_MONOTONIC",
                    "1",
                    "FAKETIME_FORCE_MONOTONIC_FIX",
                    "0"));
        }
        supervisor.start();
    }

    private void supervise() {
        while (!retired) {
            try {
                synchronized (this) {
                    run = retired ? run : programs.run(settings, "serve");
                }
                Documents.patiently()
                        .atMost(Duration.ofMinutes(5))
                        .pollInterval(Duration.ofMillis(200))
                        .until(() -> !run.process().isAlive() || run.output().contains("is running at"));
                serving = run.process().isAlive();
                run.process().onExit().join();
                serving = false;
                Files.writeString(
                        Files.createDirectories(Path.of("target/faults"))
                                .resolve("node-" + run.process().pid() + ".log"),
                        run.output());
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    boolean isServing() {
        return serving;
    }

    void awaitServing() {
        patiently().atMost(Duration.ofMinutes(5)).until(() -> serving);
    }

    void kill() {
        serving = false;
        run.process().children().forEach(ProcessHandle::destroyForcibly);
    }

    /** SIGTERM. */
    void restart() {
        serving = false;
        run.process().destroy();
    }

    void freeze(Duration length) {
        serving = false;
        signal("-STOP");
        Cluster.sleep(length);
        signal("-CONT");
        serving = run.process().isAlive();
    }

    private void signal(String name) {
        run.process().children().forEach(node -> Cluster.signal(name, node.pid()));
    }

    /** For good. */
    void retire() throws IOException, InterruptedException {
        synchronized (this) {
            retired = true;
            signal("-CONT");
            restart();
        }
        supervisor.join();
        link.close();
    }
}

package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.patiently;

import io.sentin8.cron.launcher.DataFolder;
import io.sentin8.cron.launcher.PrivatePostgres;
import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Three nodes on a PostgreSQL of their own. One node's clock is a minute ahead, and one's a minute behind. */
final class Cluster {
    final List<Member> members = new ArrayList<>();
    private final Programs programs = new Programs();
    private final DataFolder folder;
    private final PrivatePostgres postgres;
    private final String token = TestDatabase.KEY.sign(
            SigningKey.claims("fault-run", List.of(Role.PLATFORM, Role.WORKER), List.of(), Duration.ofDays(1))
                    .claim("iat", Instant.now().getEpochSecond() - 120)
                    .build());

    Cluster() throws IOException {
        programs.beforeEach(null);
        folder = new DataFolder(programs.folder());
        folder.claim().close();
        Files.copy(
                TestDatabase.FOLDER.path().resolve("service-password"),
                programs.folder().resolve("service-password"));
        postgres = new PrivatePostgres(folder);
    }

    /** The statements run before any node does. */
    void start(String statements) throws IOException, SQLException {
        postgres.start();
        DatabaseLogin database = postgres.prepare("cron");
        try (Connection connection = superuser();
                Statement statement = connection.createStatement()) {
            statement.execute(statements);
        }
        for (String clockError : List.of("", "+60", "-60")) {
            members.add(new Member(programs, database, clockError));
        }
        awaitAllServing();
    }

    void awaitAllServing() {
        members.forEach(Member::awaitServing);
    }

    List<Member> serving() {
        return members.stream().filter(Member::isServing).toList();
    }

    /** As through a load balancer. */
    Client client(String environment) {
        List<Member> serving = serving();
        List<Member> candidates = serving.isEmpty() ? members : serving;
        return new Client(
                candidates.get(ThreadLocalRandom.current().nextInt(candidates.size())).url, token, environment);
    }

    Connection superuser() throws IOException, SQLException {
        DatabaseLogin login = postgres.superuser("cron");
        return new DatabaseLogin(login.url() + "?socketTimeout=0", login.user(), login.password()).connect();
    }

    /** Without a checkpoint, so that it has to recover from its log. Returns when it takes connections again. */
    void crashDatabase(Duration away) throws IOException {
        ProcessHandle postmaster = ProcessHandle.of(
                        Long.parseLong(Files.readAllLines(folder.path().resolve("postgres/data/postmaster.pid"))
                                .get(0)))
                .orElseThrow();
        signal("-QUIT", postmaster.pid());
        patiently().until(() -> !Files.exists(folder.path().resolve("postgres/data/postmaster.pid")));
        sleep(away);
        postgres.start();
    }

    static void signal(String name, long pid) {
        try {
            new ProcessBuilder("sh", "-c", "kill " + name + " " + pid)
                    .start()
                    .onExit()
                    .join();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static void sleep(Duration length) {
        new CompletableFuture<>()
                .completeOnTimeout(true, length.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    void stop() throws IOException, InterruptedException {
        for (Member member : members) {
            member.retire();
        }
        postgres.close();
        programs.afterEach(null);
    }
}

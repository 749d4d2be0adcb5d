package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.patiently;

import io.sentin8.cron.launcher.SigningKey;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.testing.Client;
import io.sentin8.cron.testing.Programs;
import io.sentin8.cron.testing.ServerPair;
import io.sentin8.cron.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Three nodes on a PostgreSQL of their own. One node's clock is a minute ahead, and one's a minute behind. */
final class Cluster {
    final List<Member> members = new ArrayList<>();
    private final Programs programs = new Programs();
    private final ServerPair servers;
    private final String token = TestDatabase.KEY.sign(
            SigningKey.claims("fault-run", List.of(Role.PLATFORM, Role.WORKER), List.of(), Duration.ofDays(1))
                    .claim("iat", Instant.now().getEpochSecond() - 120)
                    .build());

    Cluster() throws IOException {
        programs.beforeEach(null);
        servers = new ServerPair(programs);
    }

    /** The statements run before any node does. */
    void start(String statements) throws IOException, SQLException {
        try (Connection connection = superuser()) {
            TestDatabase.execute(connection, statements);
        }
        for (String clockError : List.of("", "+60", "-60")) {
            members.add(new Member(programs, servers.service(), clockError));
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
        return servers.superuser();
    }

    /** Returns when it takes connections again. */
    void crashDatabase(Duration away) throws IOException {
        servers.crashPrimary();
        sleep(away);
        servers.restartPrimary();
    }

    /** As a backup does. It returns at once, so other faults come meanwhile, and a crash of the database ends it early. */
    void holdSnapshot(Duration length) throws IOException, SQLException {
        Connection backup = superuser();
        TestDatabase.execute(backup, "begin isolation level repeatable read; select from cron.feed");
        CompletableFuture.delayedExecutor(length.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> {
                    try {
                        backup.close();
                    } catch (SQLException failure) {
                        throw new IllegalStateException(failure);
                    }
                });
    }

    /** The primary dies for good, and a synchronous standby is promoted. Answers the time from that order to the first call. */
    Duration failOver(MoodyOwner owner) throws IOException, SQLException {
        servers.startStandby();
        sleep(Duration.ofSeconds(1));
        servers.crashPrimary();
        sleep(Duration.ofMillis(500)); // calls that were started before it have left by then
        Instant asked = Instant.now();
        servers.promoteStandby();
        Instant first = patiently()
                .pollInterval(Duration.ofMillis(200))
                .until(
                        () -> owner.log.stream()
                                .map(Delivery::arrived)
                                .filter(asked::isBefore)
                                .min(Instant::compareTo),
                        Optional::isPresent)
                .orElseThrow();
        return Duration.between(asked, first);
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
        servers.close();
        programs.afterEach(null);
    }
}

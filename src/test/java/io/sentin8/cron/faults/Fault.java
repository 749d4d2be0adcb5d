package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.patiently;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What goes wrong. Nodes' clocks are wrong throughout. */
enum Fault {
    KILL,
    FREEZE,
    DATABASE_CRASH,
    FAILOVER,
    CUT_CONNECTIONS,
    STALLED_CONNECTIONS,
    LOST_COMMIT_REPLY,
    HELD_SNAPSHOT,
    OWNER_HANGS,
    OWNER_RESETS,
    OWNER_GARBLES,
    OWNER_FAILS;

    /** Longer than a lease. */
    private static final Duration FROZEN = Workload.TIMEOUT.plusSeconds(7);

    /** Returns when the next fault may come, which is often before the cluster is over this one. */
    void inject(Cluster cluster, MoodyOwner owner, Random random) throws IOException, SQLException {
        List<Member> serving =
                patiently().atMost(Duration.ofMinutes(5)).until(cluster::serving, members -> members.size() > 1);
        Member victim = serving.get(random.nextInt(6) % serving.size());
        switch (this) {
            case KILL -> victim.kill();
            case FREEZE -> victim.freeze(FROZEN);
            case DATABASE_CRASH -> cluster.crashDatabase(Duration.ofMillis(random.nextInt(2_000)));
            case FAILOVER ->
                System.out.printf(
                        "The first call comes %,d ms after the order to promote%n",
                        cluster.failOver(owner).toMillis());
            case HELD_SNAPSHOT -> cluster.holdSnapshot(Duration.ofMinutes(3));
            case CUT_CONNECTIONS -> victim.link.cut();
            case STALLED_CONNECTIONS -> victim.link.stall();
            case LOST_COMMIT_REPLY ->
                CompletableFuture.anyOf(serving.stream()
                                .map(member -> member.link.loseACommitReply())
                                .toArray(CompletableFuture<?>[]::new))
                        .orTimeout(2, TimeUnit.MINUTES)
                        .join();
            case OWNER_HANGS, OWNER_RESETS, OWNER_GARBLES, OWNER_FAILS -> {
                owner.mood = MoodyOwner.Mood.valueOf(name().substring("OWNER_".length()));
                Cluster.sleep(Duration.ofMillis(1_500));
                owner.mood = MoodyOwner.Mood.WELL;
            }
        }
    }
}

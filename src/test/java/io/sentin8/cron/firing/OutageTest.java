package io.sentin8.cron.firing;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.race;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.boot.Node;
import io.sentin8.cron.fleet.Explain;
import io.sentin8.cron.health.EnvironmentCounts;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.testing.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OutageTest {
    private static final String FRAGILE = "'run_at': '2100-01-04T10:00:30Z', 'max_retries': 0";

    @RegisterExtension
    final Rig rig = new Rig();

    private Instant now = time("10:00:30");

    @BeforeEach
    void holdWhenDown() {
        rig.target(
                rig.access,
                "owner",
                "'url_prefix': '" + rig.owner.url() + "', 'hold_when_down': true, 'max_concurrency': 8");
    }

    /** Answers how many calls the nodes made. */
    private int tickAfter(Duration wait, List<Node> nodes) {
        int before = rig.owner.calls().size();
        now = now.plus(wait);
        rig.setTime(now);
        race(nodes.size(), index -> Rig.tick(nodes.get(index)));
        return rig.owner.calls().size() - before;
    }

    private String counts(String... names) {
        return fields(
                shown(new EnvironmentCounts(rig.transactions()).of(rig.access)).path("counts"), names);
    }

    @Test
    void fiveThousandSchedulesOnThreeNodesLoseNothingProbeSinglyAndDrainAtARisingPace() {
        List<Node> nodes = List.of(rig.node(), rig.addNode(Map.of()), rig.addNode(Map.of()));
        IntStream.range(0, 5).forEach(batch -> rig.createMany(rig.access, 1_000, FRAGILE));
        rig.owner.answers(503, "");

        assertThat(tickAfter(Duration.ZERO, nodes)).isBetween(3, 500);
        for (int probe = 0; probe < 5; probe++) {
            assertThat(tickAfter(Duration.ofMinutes(1), nodes)).isEqualTo(1);
            assertThat(tickAfter(Duration.ofMillis(1_100), nodes)).isZero();
        }
        assertThat(counts("pending_jobs", "dlq_depth", "targets_down")).isEqualTo("5000 0 1");

        rig.owner.answers(200, "");
        assertThat(tickAfter(Duration.ofMinutes(1), nodes)).isBetween(1, 4);
        int early = tickAfter(Duration.ofSeconds(2), nodes);
        int later = tickAfter(Duration.ofSeconds(14), nodes);
        assertThat(early).isBetween(1, 3);
        assertThat(later).isBetween(4, 60);
        tickAfter(Duration.ofSeconds(5), nodes);
        assertThat(counts("pending_jobs", "dlq_depth", "targets_down")).isEqualTo("0 0 0");
    }

    @Test
    void aJobThatFailsWhileOthersAreAnsweredSpendsItsRetries() {
        rig.create(FRAGILE + ", 'target_config': {'base_url': '" + rig.owner.url() + "/poison'}");
        rig.create("'run_at': '2100-01-04T10:00:31Z'");
        rig.owner.behaves(
                call -> Owner.reply(call, call.getRequestURI().getPath().startsWith("/poison") ? 504 : 200, ""));
        IntStream.range(0, 4).forEach(tick -> tickAfter(Duration.ofMillis(500), List.of(rig.node())));

        assertThat(each(rig.deadLetters(), "reason")).containsExactly("upstream_status");
    }

    @Test
    void theLateAnswerToACallFromBeforeTheOutageDoesNotEndIt() {
        rig.create(FRAGILE);
        Rig.HeldCall slow = rig.holdCallAt("10:00:30");
        rig.owner.answers(503, "");
        rig.createMany(rig.access, 3, FRAGILE);
        tickAfter(Duration.ofSeconds(1), List.of(rig.node()));
        slow.finish(200);
        IntStream.range(0, 3).forEach(tick -> tickAfter(Duration.ofSeconds(5), List.of(rig.node())));

        assertThat(counts("pending_jobs", "dlq_depth", "targets_down")).isEqualTo("3 0 1");
    }

    @Test
    void anErrorThatIsNoOutageSpendsARetryAtOnce() {
        rig.owner.answers(500, "");
        rig.createMany(rig.access, 5, FRAGILE);
        rig.tick();

        assertThat(counts("dlq_depth", "targets_down")).isEqualTo("5 0");
    }

    @Test
    void aLongOutageDoesNotGrowAJobWithoutEnd() {
        rig.owner.answers(502, "");
        UUID id = rig.create(FRAGILE);
        IntStream.range(0, 103).forEach(tick -> tickAfter(Duration.ofMinutes(1), List.of(rig.node())));

        assertThat(rig.owner.calls()).hasSize(103);
        assertThat(rig.jobs().get(0).path("attempts")).hasSize(100);
        assertThat(fields(
                        shown(new Explain(rig.transactions()).explain(rig.access, id, query("at=" + time("10:00:30")))),
                        "outcome",
                        "explanation"))
                .startsWith("held Its job is held: the target owner has been down since");
    }

    @Test
    void aSlowJobBehindAProxyIsSentThreeExtraTimesAtMostHoweverManyCallsCannotHaveRun() {
        rig.create(FRAGILE);
        rig.owner.answers(503, "");
        IntStream.range(0, 101).forEach(tick -> tickAfter(Duration.ofMinutes(1), List.of(rig.node())));
        rig.owner.answers(504, "");

        assertThat(IntStream.range(0, 10)
                        .map(tick -> tickAfter(Duration.ofMinutes(1), List.of(rig.node())))
                        .sum())
                .isEqualTo(4);
        assertThat(each(rig.deadLetters(), "reason")).containsExactly("upstream_status");
    }

    @Test
    void a502ThatTookLongCountsAsARunToo() {
        rig.create(FRAGILE);
        rig.owner.behaves(call -> {
            rig.setTime(now.plusSeconds(20));
            Owner.reply(call, 502, "");
        });

        IntStream.range(0, 10).forEach(tick -> tickAfter(Duration.ofMinutes(1), List.of(rig.node())));

        assertThat(rig.owner.calls()).hasSize(4);
    }

    @Test
    void aCallThatIsRepeatedOnANewConnectionCountsAsTwoSends() {
        rig.owner.behaves(call -> {
            if (!call.getRequestURI().getPath().startsWith("/cut")) {
                Owner.reply(call, 200, "");
            }
        });
        rig.createMany(rig.access, 8, FRAGILE); // they leave connections in the pool
        rig.tick();
        rig.create(FRAGILE + ", 'target_config': {'base_url': '" + rig.owner.url() + "/cut'}");

        assertThat(IntStream.range(0, 10)
                        .map(tick -> tickAfter(Duration.ofSeconds(5), List.of(rig.node())))
                        .sum())
                .isEqualTo(4);
    }

    @Test
    void aPermitComesBackWhenItsProbeCannotBeClaimed() {
        rig.target(
                rig.access,
                "owner",
                "'url_prefix': '" + rig.owner.url() + "', 'hold_when_down': true, 'max_concurrency': 1");
        rig.create(FRAGILE);
        rig.owner.answers(503, "");
        IntStream.range(0, 3).forEach(tick -> tickAfter(Duration.ofMinutes(1), List.of(rig.node())));
        rig.owner.answers(200, "");

        TestDatabase.execute("revoke update on cron.target from cron_service");
        try {
            assertThat(tickAfter(Duration.ofMinutes(1), List.of(rig.node()))).isZero();
        } finally {
            TestDatabase.execute("grant update on cron.target to cron_service");
        }

        assertThat(tickAfter(Duration.ofMinutes(1), List.of(rig.node()))).isOne();
    }
}

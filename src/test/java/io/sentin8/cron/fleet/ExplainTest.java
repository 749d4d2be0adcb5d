package io.sentin8.cron.fleet;

import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.testing.Rig;
import io.sentin8.cron.timing.Cron;
import io.sentin8.cron.timing.CronExpression;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ExplainTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private JsonNode explain(UUID id, Instant at) {
        return shown(new Explain(rig.transactions()).explain(rig.access, id, query("at=" + at)));
    }

    private String said(UUID id, String clock) {
        return fields(explain(id, time(clock)), "outcome", "explanation").replace("2100-01-04T", "");
    }

    @Test
    void aPauseIsExplainedWithWhoAndWhyBeforeAndAfterItEnds() {
        UUID id = rig.create(Rig.EVERY_MINUTE);
        rig.patch(id, "'status': 'paused', 'pause_reason': 'moving house'");
        rig.setTime("10:02:30");
        String who = "operator paused it at 10:00:30Z, saying: \"moving house\".";
        assertThat(said(id, "10:01:00")).isEqualTo("paused It did not run, since the schedule is paused. " + who);

        rig.patch(id, "'status': 'active'");
        assertThat(said(id, "10:01:00"))
                .isEqualTo("paused It was skipped: the schedule was paused. " + who
                        + " So were all 2 slots from 10:01:00Z to 10:02:00Z.");
    }

    @Test
    void aFailedJobIsFollowedThroughItsReplay() {
        UUID id = rig.create(Rig.EVERY_MINUTE + ", 'max_retries': 0");
        rig.owner.answers(503, "");
        rig.tickAt("10:01:00");
        assertThat(said(id, "10:01:00"))
                .isEqualTo(
                        "failed It failed for good in attempt 1, which began at 10:01:00Z. Last failure: Answered 503.");

        new DeadLetters(rig.transactions())
                .republish(rig.access, id(rig.deadLetters().get(0)));
        assertThat(said(id, "10:01:00")).startsWith("open Its job failed, and was republished. Its job waits");
        rig.patch(id, "'status': 'paused'");
        assertThat(said(id, "10:01:00")).startsWith("held");
        rig.patch(id, "'status': 'active'");
        rig.owner.answers(200, "");
        rig.tick();
        assertThat(said(id, "10:01:00")).startsWith("ran Its job failed, and was republished. It ran");
    }

    @Test
    void aTimeThatTheClocksSkippedPointsToTheFireThatStoodInForIt() {
        UUID id = rig.create("'cron_expression': '30 2 * * *', 'timezone': 'Europe/Berlin'");

        assertThat(fields(explain(id, Instant.parse("2100-03-28T02:30:00+01:00")), "outcome", "explanation"))
                .startsWith("no_slot")
                .contains("the slot before it is 2100-03-28T01:00:00Z. The clocks jump from 02:00 to 03:00");
    }

    @Test
    void anOverlapNamesTheJobInTheWayAlsoAfterThatHasEndedAndInTheZoneAskedFor() {
        UUID id = rig.create(Rig.EVERY_MINUTE + ", 'retry_base_ms': 150000");
        rig.tickAt("10:01:00");
        rig.owner.answers(500, "");
        Stream.of("10:02:00", "10:03:00", "10:04:00").forEach(rig::tickAt);
        rig.owner.answers(200, "");
        Stream.of("10:04:30", "10:05:00").forEach(rig::tickAt);

        assertThat(fields(
                        shown(new Explain(rig.transactions())
                                .explain(rig.access, id, query("at=" + time("10:04:00"), "timezone=asia/tokyo"))),
                        "explanation",
                        "blocking_job/scheduled_for"))
                .isEqualTo("It was skipped: the job for Mon 4 Jan 2100 19:02:00 was still open. 2100-01-04T10:02:00Z");
    }

    @Test
    void aQueuedSlotNamesTheJobThatItWaitsFor() {
        UUID id =
                rig.create(Rig.EVERY_MINUTE + ", 'overlap': 'queue', 'target_config': {'queue': 'q', 'job_type': 't'}");
        Stream.of("10:01:00", "10:02:00").forEach(rig::tickAt);

        assertThat(said(id, "10:02:00")).isEqualTo("open Its job waits behind the job for 10:01:00Z.");
    }

    @Test
    void boundsAndRetentionAreNamed() {
        UUID id = rig.create(
                Rig.EVERY_MINUTE + ", 'starts_at': '2100-01-04T10:02:00Z', 'ends_at': '2100-01-04T10:03:00Z'");
        Stream.of("10:02:00", "10:03:00").forEach(rig::tickAt);
        rig.setTime(time("10:00:00").plus(Duration.ofDays(31)));
        rig.node().removeExpired();

        assertThat(Stream.of("10:00:00", "10:01:00", "10:02:00", "10:03:00", "10:04:00")
                        .map(clock -> said(id, clock).split(" ", 2)[0]))
                .containsExactly("not_created", "out_of_bounds", "history_expired", "ran", "out_of_bounds");
    }

    /** The model knows only the spec's rules, a minute at a time. The histories run across Berlin's clock changes. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void everyMinuteOfARandomHistoryIsExplainedAsAModelHasIt(int seed) {
        Random random = new Random(seed);
        Instant start = Instant.parse(seed % 2 == 0 ? "2100-03-28T00:10:00Z" : "2100-10-31T00:10:00Z");
        List<String> expressions =
                List.of("* * * * *", "*/2 * * * *", "*/7 2 * * *", "15,30,45 2 * * *", "0-20 1-3 * * *");
        rig.setTime(start.plusSeconds(30));
        Model model = new Model(expressions.get(0));
        UUID id = rig.create("'cron_expression': '* * * * *', 'timezone': 'Europe/Berlin', 'max_retries': 0");
        model.outcomes.put(start, "not_created");

        for (int minute = 1; minute <= 110; minute++) {
            Instant now = start.plusSeconds(60L * minute);
            model.pass(now);
            rig.setTime(now.plusSeconds(30));
            int choice = model.deleted ? -1 : minute == 100 ? 99 : random.nextInt(12);
            if (choice == 99) {
                model.settle("cancelled");
                model.outcomes.replaceAll((slot, outcome) -> outcome.equals("waiting") ? "cancelled" : outcome);
                model.deleted = true;
                rig.delete(id);
            } else if (choice == 0 || (choice == 1 && model.paused)) {
                model.settle("waiting");
                model.paused = !model.paused;
                rig.patch(id, "'status': '" + (model.paused ? "paused" : "active") + "'");
            } else if (choice == 2) {
                String other = expressions.stream()
                        .filter(each -> !each.equals(model.expression))
                        .toList()
                        .get(random.nextInt(4));
                model.settle("waiting");
                model.expression = other;
                rig.patch(id, "'cron_expression': '" + other + "'");
            } else if (choice > 6 && !model.paused) {
                if (model.outcomes.containsValue("waiting") && !model.due.isEmpty()) {
                    // Whether the waiting job ends before the due slot is judged is a race, so a change settles the
                    // slot first.
                    model.settle("waiting");
                    rig.patch(id, "'description': '" + minute + "'");
                }
                String outcome = choice == 7 ? "failed" : "ran";
                rig.owner.answers(choice == 7 ? 500 : 200, "");
                model.settle("waiting");
                model.outcomes.replaceAll((slot, was) -> was.equals("waiting") ? outcome : was);
                rig.tick();
            }
        }

        model.outcomes.forEach((at, outcome) ->
                assertThat(fields(explain(id, at), "outcome")).as("at " + at).isEqualTo(outcome));
        assertThat(model.outcomes.values()).contains("ran", "missed", "no_slot", "deleted");
        assertThat(fields(explain(id, start.plusSeconds(3_001)), "outcome")).isEqualTo("no_slot");
    }

    private static final class Model {
        final Map<Instant, String> outcomes = new TreeMap<>();
        final Deque<Instant> due = new ArrayDeque<>();
        String expression;
        boolean paused;
        boolean deleted;

        Model(String expression) {
            this.expression = expression;
        }

        void pass(Instant minute) {
            boolean slot = new Cron(CronExpression.parse(expression), ZoneId.of("Europe/Berlin"))
                    .next(minute.minusSeconds(1))
                    .orElseThrow()
                    .equals(minute);
            outcomes.put(minute, deleted ? "deleted" : !slot ? "no_slot" : paused ? "paused" : "missed");
            if (slot && !paused && !deleted) {
                due.add(minute);
            }
        }

        /** The latest due slot gets a job, unless one is open. */
        void settle(String as) {
            if (!due.isEmpty()) {
                outcomes.put(due.getLast(), outcomes.containsValue("waiting") ? "overlap" : as);
                due.clear();
            }
        }
    }
}

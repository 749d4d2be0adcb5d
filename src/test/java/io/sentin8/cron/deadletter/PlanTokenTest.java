package io.sentin8.cron.deadletter;

import static io.sentin8.cron.testing.Documents.body;
import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.query;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static io.sentin8.cron.testing.Rig.refusal;
import static io.sentin8.cron.testing.Rig.time;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sentin8.cron.event.Journal;
import io.sentin8.cron.fleet.Apply;
import io.sentin8.cron.fleet.Backfill;
import io.sentin8.cron.fleet.BulkPause;
import io.sentin8.cron.fleet.Difference;
import io.sentin8.cron.problem.Problem;
import io.sentin8.cron.tenant.Plan;
import io.sentin8.cron.testing.Rig;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** With a dry run's token, each action on many changes exactly what that showed, or nothing. */
class PlanTokenTest {
    @RegisterExtension
    final Rig rig = new Rig();

    private Difference apply(String more, String... schedules) {
        return new Apply(rig.transactions())
                .apply(
                        rig.access,
                        body("{'prefix': 'app.', 'prune': true, 'force': true, " + more + ", 'schedules': ["
                                + Stream.of(schedules).map(rig::definition).collect(Collectors.joining(",")) + "]}"));
    }

    private static String token(Object dryRun) {
        return fields(shown(dryRun), "plan_token");
    }

    /** Expects the refusal, and answers the new plan. */
    private static JsonNode changed(Supplier<Object> request) {
        Problem refusal = assertThrows(Problem.class, request::get);
        assertThat(refusal.status()).isEqualTo(409);
        return shown(Plan.changed(refusal).orElseThrow());
    }

    @Test
    void anApplyIsRefusedForAnotherListAnotherScheduleOrAnotherVersion() {
        String one = "'name': 'app.one', 'cron_expression': '@daily'";
        UUID id = rig.create("'name': 'app.one', " + EVERY_MINUTE);
        String confirmed = "'plan_token': '" + token(apply("'dry_run': true", one)) + "'";

        assertThat(fields(changed(() -> apply(confirmed, one + ", 'payload': 1")), "dry_run", "updated"))
                .isEqualTo("true [\"app.one\"]");
        UUID theirs = rig.create("'name': 'app.theirs', " + EVERY_MINUTE);
        assertThat(fields(changed(() -> apply(confirmed, one)), "deleted")).isEqualTo("[\"app.theirs\"]");
        rig.delete(theirs);
        rig.patch(id, "'max_retries': 9");
        JsonNode now = changed(() -> apply(confirmed, one));
        assertThat(fields(rig.schedule(id), "cron_expression", "version")).isEqualTo("* * * * * 2");

        assertThat(apply("'plan_token': '" + token(now) + "'", one).updated()).containsExactly("app.one");
    }

    @Test
    void firingAndTheOrderOfTheListLeaveAnApplysTokenGood() {
        rig.create("'name': 'app.one', " + EVERY_MINUTE);
        String one = "'name': 'app.one', 'interval_ms': 5000";
        String two = "'name': 'app.two', 'interval_ms': 5000";
        String token = token(apply("'dry_run': true", one, two));
        rig.tickAt("10:01:00");

        assertThat(fields(
                        shown(apply("'plan_token': ' " + token.toUpperCase(Locale.ROOT) + "\\n'", two, one)),
                        "dry_run",
                        "created",
                        "plan_token"))
                .isEqualTo("false [\"app.two\"] -");
    }

    @Test
    void aLargePayloadsChangeShowsWhereItIs() {
        String large = "'name': 'app.one', " + EVERY_MINUTE + ", 'payload': '" + "pad ".repeat(9_000) + "%s'";
        rig.create(large.formatted("old"));

        assertThat(fields(shown(apply("'dry_run': false", large.formatted("new"))), "changes/0/fields/0/excerpt/after"))
                .matches("….{40}new\"");
        assertThat(new Journal(rig.transactions())
                        .read(rig.access, query())
                        .items()
                        .get(0)
                        .changes()
                        .map(change -> change.path() + " " + change.after().text()))
                .containsExactly("payload (over 32 KiB, as set in version 2)");
    }

    @Test
    void aResumeIsRefusedOnceAPauseHasAnotherReasonAndAPausesTokenIsNoGoodForIt() {
        BulkPause bulk = new BulkPause(rig.transactions());
        UUID id = rig.create(EVERY_MINUTE);
        String toPause = "plan_token=" + token(bulk.pause(rig.access, query("all=true", "dry_run=true")));
        assertThat(bulk.pause(rig.access, query("all=true", toPause)).count()).isOne();
        changed(() -> bulk.resume(rig.access, query("all=true", toPause)));

        String toResume = "plan_token=" + token(bulk.resume(rig.access, query("all=true", "dry_run=true")));
        rig.patch(id, "'pause_reason': 'legal hold'");

        assertThat(fields(
                        changed(() -> bulk.resume(rig.access, query("all=true", toResume))),
                        "count",
                        "pause_reasons/0/reason"))
                .isEqualTo("1 legal hold");
        assertThat(fields(rig.schedule(id), "status")).isEqualTo("paused");
    }

    @Test
    void aBackfillIsRefusedOnceThePayloadIsAnotherAndLeavesLaterSlotsAlone() {
        UUID id = rig.create(EVERY_MINUTE);
        Function<String, Object> backfill = more -> new Backfill(rig.transactions())
                .run(rig.access, id, query("from=" + time("10:00:00"), "to=" + time("11:00:00"), more));
        rig.tickAt("10:02:00");
        String first = "plan_token=" + token(backfill.apply("dry_run=true"));
        rig.tickAt("10:04:00");
        rig.patch(id, "'payload': 1");
        JsonNode second = changed(() -> backfill.apply(first));
        rig.tickAt("10:06:00");

        assertThat(fields(shown(backfill.apply("plan_token=" + token(second))), "dry_run", "count"))
                .isEqualTo("false 2");
    }

    @Test
    void aTaskLeavesLaterLettersAloneAndIsRefusedIfOneOfItsOwnHasGone() {
        LetterTasks tasks = new LetterTasks(rig.transactions(), () -> {});
        Function<String, Object> discard =
                more -> tasks.start(rig.access, LetterAction.DISCARD, query("all=true", more));
        rig.create(EVERY_MINUTE + ", 'max_retries': 0");
        rig.owner.answers(500, "");
        Stream.of("10:01:00", "10:02:00").forEach(rig::tickAt);
        String ofTwo = "plan_token=" + token(discard.apply("dry_run=true"));
        changed(() -> tasks.start(rig.access, LetterAction.REPUBLISH, query("all=true", ofTwo)));

        new DeadLetters(rig.transactions())
                .discard(rig.access, id(rig.deadLetters().get(1)));
        rig.tickAt("10:03:00");
        JsonNode now = changed(() -> discard.apply(ofTwo));
        rig.tickAt("10:04:00");
        assertThat(fields(shown(discard.apply("plan_token=" + token(now))), "count", "to"))
                .isEqualTo("2 2100-01-04T10:03:00Z");
        rig.node().letterTasks().step();

        assertThat(each(rig.deadLetters(), "scheduled_for")).containsExactly("2100-01-04T10:04:00Z");
    }
}

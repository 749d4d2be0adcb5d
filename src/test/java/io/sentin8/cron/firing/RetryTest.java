package io.sentin8.cron.firing;

import static io.sentin8.cron.testing.Documents.each;
import static io.sentin8.cron.testing.Documents.fields;
import static io.sentin8.cron.testing.Documents.id;
import static io.sentin8.cron.testing.Documents.shown;
import static io.sentin8.cron.testing.Rig.EVERY_MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.job.RetryPolicy;
import io.sentin8.cron.lifecycle.Runs;
import io.sentin8.cron.testing.Owner;
import io.sentin8.cron.testing.Rig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RetryTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aFailingCallbackBacksOffThenBecomesADeadLetterAndTheScheduleCarriesOn() {
        UUID id = rig.create(EVERY_MINUTE + ", 'retry_base_ms': 2000, 'retry_cap_ms': 7000");
        rig.owner.answers(502, "no upstream");

        rig.tickAt("10:01:00");
        for (String due : List.of("10:01:02", "10:01:06", "10:01:13")) {
            assertThat(fields(rig.jobs().get(0), "status", "next_attempt_at")).isEqualTo("pending " + Rig.time(due));
            assertThat(fields(rig.schedule(id), "retry_count"))
                    .isEqualTo(String.valueOf(rig.owner.calls().size()));
            rig.tickAt(due);
        }

        assertThat(rig.owner.calls())
                .extracting(call -> call.header("Cron-Attempt"))
                .containsExactly("1", "2", "3", "4");
        assertThat(rig.owner.calls())
                .extracting(Owner.Call::body)
                .containsOnly(rig.owner.calls().get(0).body());
        JsonNode job = rig.jobs().get(0);
        assertThat(each(job.path("attempts").valueStream().toList(), "http_status", "reason", "response_body"))
                .hasSize(4)
                .containsOnly("502 upstream_status no upstream");
        assertThat(each(rig.deadLetters(), "job_id", "schedule_id", "reason"))
                .containsExactly(id(job) + " " + id + " upstream_status");
        assertThat(fields(rig.schedule(id), "retry_count", "next_run_at")).isEqualTo("0 2100-01-04T10:02:00Z");

        rig.owner.answers(204, "");
        rig.tickAt("10:02:00");
        assertThat(rig.history()).containsExactly("10:01:00 failed upstream_status", "10:02:00 completed");
        assertThat(rig.eventTypes())
                .containsExactly(
                        "schedule:created",
                        "job:retried",
                        "job:retried",
                        "job:retried",
                        "schedule:failed",
                        "schedule:completed");
    }

    @ParameterizedTest
    @CsvSource({"1, 10:01:02", "30, 10:01:30", "99999999999999999999, 10:01:40", "soon, 10:01:02"})
    void retryAfterLengthensTheWaitUpToTheCap(String retryAfter, String due) {
        rig.create(EVERY_MINUTE + ", 'retry_base_ms': 2000, 'retry_cap_ms': 40000");
        rig.owner.behaves(exchange -> {
            exchange.getResponseHeaders().add("Retry-After", retryAfter);
            Owner.reply(exchange, 429, "");
        });

        rig.tickAt("10:01:00");

        assertThat(fields(rig.jobs().get(0), "next_attempt_at"))
                .isEqualTo(Rig.time(due).toString());
    }

    @Test
    void theHundredthRetryStillWaitsTheCap() {
        RetryPolicy policy = new RetryPolicy(100, Duration.ofDays(365), Duration.ofDays(365));

        assertThat(policy.waitAfter(99, Duration.ZERO)).contains(Duration.ofDays(365));
        assertThat(policy.waitAfter(100, Duration.ZERO)).isEmpty();
    }

    @Test
    void anExpiredLeaseIsRetriedUnderTheSameKeyAndTheLateResultChangesNothing() {
        rig.create("'run_at': '2100-01-04T10:01:00Z', 'retry_base_ms': 1000");
        Rig.HeldCall lost = rig.holdCallAt("10:01:00");

        rig.tickAt("10:01:34");
        assertThat(rig.history()).containsExactly("10:01:00 running");
        rig.tickAt("10:01:35");
        lost.finish(200);
        assertThat(rig.history()).containsExactly("10:01:00 pending lease_expired");

        rig.tickAt("10:01:36");
        assertThat(fields(rig.jobs().get(0), "status", "attempts/0/reason", "attempts/1/http_status"))
                .isEqualTo("completed lease_expired 200");
        assertThat(rig.owner.calls().get(1).body())
                .isEqualTo(rig.owner.calls().get(0).body());
    }

    @Test
    void aCallAbandonedAtShutdownSpendsNoRetry() {
        rig.create(EVERY_MINUTE + ", 'max_retries': 0");

        rig.holdCallAt("10:01:00").node().engine().stop();
        rig.tick();

        assertThat(fields(rig.jobs().get(0), "status", "retry_count", "attempts/0/reason"))
                .isEqualTo("completed 0 abandoned");
    }

    @Test
    void cancellingARunningJobLetsItsAttemptEndAndPreventsRetries() {
        rig.create(EVERY_MINUTE);
        Rig.HeldCall call = rig.holdCallAt("10:01:00");
        Runs runs = new Runs(rig.transactions());
        UUID job = id(rig.jobs().get(0));

        assertThat(fields(shown(runs.cancel(rig.access, job)), "status", "cancel_requested"))
                .isEqualTo("running true");
        call.finish(500);

        assertThat(fields(rig.jobs().get(0), "status", "reason", "attempts/0/http_status"))
                .isEqualTo("cancelled requested 500");
        assertThat(rig.deadLetters()).isEmpty();
        assertThat(Rig.refusal(() -> runs.cancel(rig.access, job))).startsWith("409");
    }

    @Test
    void everyAttemptChecksTheTargetAgain() {
        rig.create(EVERY_MINUTE + ", 'max_retries': 0");
        rig.target(rig.access, "owner", "'url_prefix': '" + rig.owner.url() + "/elsewhere', 'force': true");

        rig.tickAt("10:01:00");

        assertThat(rig.history()).containsExactly("10:01:00 failed missing_target_config");
        assertThat(rig.owner.calls()).isEmpty();
    }

    @Test
    void withoutABearerNothingIsSent() {
        rig.create(EVERY_MINUTE + ", 'max_retries': 0");
        rig.setTime("10:01:00");

        Rig.tick(rig.addNode(Map.of("CRON_DEV_CALLBACK_TOKEN", "")));

        assertThat(rig.history()).containsExactly("10:01:00 failed missing_token_source");
        assertThat(rig.owner.calls()).isEmpty();
    }
}

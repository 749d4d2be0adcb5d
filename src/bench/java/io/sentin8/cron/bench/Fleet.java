package io.sentin8.cron.bench;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Running a fleet, through the API: apply, and the bulk actions. */
final class Fleet {
    private static final String WORK = "Running a fleet";
    private static final int LETTERS = Integer.getInteger("letters", 100_000);

    private final Track track;
    private final Report report;
    private final Product product;

    Fleet(Track track, Report report, Product product) {
        this.track = track;
        this.report = report;
        this.product = product;
    }

    void run() {
        changes();
        republish();
    }

    private void changes() {
        Load load = Load.daily(1_000).startingAt(Instant.now().plus(Duration.ofHours(12)));
        product.register(load, Product.MAIN_ENVIRONMENT, IntStream.empty(), Map.of());
        for (int round = 0; round <= Sizes.ROUNDS; round++) {
            int retries = round;
            Map<String, Object> list = Map.of(
                    "prefix",
                    load.id() + ".",
                    "prune",
                    true,
                    "schedules",
                    IntStream.range(0, load.count())
                            .mapToObj(index -> {
                                Map<String, Object> definition = product.definition(load, index);
                                definition.put("max_retries", retries);
                                return definition;
                            })
                            .toList());
            time(round == 0 ? "Apply, 1,000 new" : "Apply, 1,000 changed", () -> call("POST", "apply?", list));
            time("Apply, 1,000 unchanged", () -> call("POST", "apply?", list));
            time("Pause 1,000 by filter", () -> call("POST", "schedules/pause?name=" + load.id() + ".&", null));
            time("Resume 1,000 by filter", () -> call("POST", "schedules/resume?name=" + load.id() + ".&", null));
        }
    }

    /** The letters are of a thousand schedules, whose URL was wrong. Due fires go to the same target meanwhile. */
    private void republish() {
        Load load = Load.daily(1_000).startingAt(Instant.now().plus(Duration.ofHours(12)));
        product.register(load);
        product.database().sql("""
                with failed as (
                    insert into cron.ended_job (env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id,
                                                first_trigger, status, retry_count, reason, attempts, ended_at)
                    select env, job.id, s.id, name, at, 'schedule', job.id, 'schedule', 'failed', 0, 'timeout', '[]', at
                    from cron.schedule s, generate_series(1, %d) age, lateral (select now() - age * interval '1 min' as at) slot, %s
                    where name like '%s.%%' returning *)
                insert into cron.dead_letter
                select env, id, id, schedule_id, schedule_name, scheduled_for, 'receiver', reason, ended_at, 1, 20 from failed""".formatted(LETTERS / load.count(), Scale.JOB_ID, load.id()));
        Tally due = track.start(product, Load.steady(100, 20));
        Track.sleepUntil(due.load().due(0));
        Instant began = Instant.now();
        call("POST", "dlq/republish?all=true&", Map.of());
        String busy =
                "select exists (select from cron.letter_task where due_at is not null) or exists (select from cron.open_job)";
        while (product.database().isTrue(busy)) {
            Track.sleepUntil(Instant.now().plusMillis(500));
        }
        String row = String.format(Locale.ROOT, "Republish %,d dead letters", LETTERS);
        report.add(WORK, row, "Seconds", Track.secondsSince(began));
        report.add(
                WORK,
                row,
                "p99 lateness of due fires meanwhile, ms",
                track.finish(product, due).tally().lateness(0.99));
    }

    private String call(String method, String path, @Nullable Object body) {
        return product.call(method, path, Product.MAIN_ENVIRONMENT, body);
    }

    private void time(String row, Runnable work) {
        Instant began = Instant.now();
        work.run();
        report.add(WORK, row, "Seconds", Track.secondsSince(began));
    }
}

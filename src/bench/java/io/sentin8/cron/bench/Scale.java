package io.sentin8.cron.bench;

import io.sentin8.cron.json.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The product on a large database: its firing, its API, its cost at rest, and a long run with retention at work. */
final class Scale {
    private static final int SCHEDULES = Integer.getInteger("schedules", 1_000_000);
    private static final int MINUTES = Integer.getInteger("minutes", 20);
    private static final String API = "API, at scale";
    private static final String ENDURANCE = MINUTES + " minutes at 500 a second, at scale";

    /** Joins a schedule {@code s} and a time {@code at}. */
    static final String JOB_ID = """
            lateral (select (lpad(to_hex((extract(epoch from at) * 1000)::bigint), 12, '0') || '7000'
                             || right(replace(s.id::text, '-', ''), 16))::uuid as id) job""";

    /** Five jobs for each schedule, aged so that 500 a second pass the retention period once the time has come. */
    private static final String OLD_JOBS = """
            insert into cron.ended_job (env, id, schedule_id, schedule_name, scheduled_for, trigger, first_job_id,
                                        first_trigger, status, retry_count, attempts, ended_at)
            select env, job.id, s.id, name, at, 'schedule', job.id, 'schedule', 'completed', 0,
                   '[{"started_at":"2030-01-01T00:00:00.000001Z","duration_ms":1,"http_status":200,"reason":null,"detail":null}]', at
            from (select env, id, name, row_number() over () as number from cron.schedule where name like '%1$s.%%') s,
                 generate_series(0, 4) round,
                 lateral (select '%2$s'::timestamptz - interval '30 days' + (round * %3$d + number) * interval '2 ms' as at) slot,
            """ + JOB_ID;

    private static final String LETTERS = """
            insert into cron.dead_letter
            select env, id, id, schedule_id, schedule_name, scheduled_for, 'receiver', 'timeout', ended_at, 1, 20
            from cron.ended_job where schedule_name like '%s.%%' order by env, id desc limit 100000""";

    private static final String HOT_MEGABYTES =
            "select (pg_total_relation_size('cron.open_job') + pg_total_relation_size('cron.schedule_state')) / 1048576.0";

    private final Track track;
    private final Report report;
    private final Product product;
    private final Load stored = Load.daily(SCHEDULES).startingAt(Instant.now().plus(Duration.ofHours(12)));
    private boolean filled;

    Scale(Track track, Report report, Product product) {
        this.track = track;
        this.report = report;
        this.product = product;
    }

    private void fill() {
        if (!filled) {
            filled = true;
            Instant began = Instant.now();
            product.register(stored);
            report.add(
                    "Batch create",
                    "Two clients, 1,000 a request",
                    "Schedules a second",
                    SCHEDULES / Track.secondsSince(began));
            product.database()
                    .sql(OLD_JOBS.formatted(stored.id(), Instant.now().plus(Duration.ofMinutes(4)), SCHEDULES));
            product.database().settle();
        }
    }

    void firing() {
        fill();
        for (int round = 0; round < Sizes.ROUNDS; round++) {
            new Bursts(track, report).fire(product, product.name() + ", at scale");
            new Steady(track, report).lateness(product, product.name() + ", at scale");
        }
    }

    void idle() throws IOException {
        fill();
        String transactions = "select xact_commit + xact_rollback from pg_stat_database where datname = 'cron'";
        Track.sleepUntil(Instant.now().plusSeconds(12)); // the statistics lag by up to ten seconds
        double before = product.database().number(transactions);

        report.add(
                "Idle, at scale",
                "The node and its database",
                "% of a core",
                Track.percentOfACore(product, Duration.ofSeconds(30)));
        report.add(
                "Idle, at scale",
                "The node and its database",
                "Transactions a second",
                (product.database().number(transactions) - before) / 30.0);
        report.add(
                "Idle, at scale",
                "The node and its database",
                "Node's resident memory, MB",
                LocalStart.residentMegabytes(product.node()));
    }

    void api() {
        fill();
        Load fresh = Load.daily(1).startingAt(stored.due(0));
        List<String> ids = new ArrayList<>();
        time(
                "Create",
                round -> ids.add(json(call("POST", "schedules?", product.definition(fresh, round)))
                        .path("id")
                        .asString()));
        time("Get", round -> call("GET", "schedules/" + ids.get(round) + "?", null));
        time("Patch", round -> call("PATCH", "schedules/" + ids.get(round) + "?", Map.of("max_retries", 7)));
        String latePage = json(call("GET", "schedules?name=" + stored.name(99) + "&", null))
                .path("next_cursor")
                .asString();
        product.putTarget(Product.MAIN_ENVIRONMENT, "unused", "/unused", 1);
        Map<String, IntFunction<String>> lists = new LinkedHashMap<>();
        lists.put("List", round -> "schedules?");
        lists.put("List, a late page", round -> "schedules?cursor=" + latePage + "&");
        lists.put("List by name", round -> "schedules?name=" + stored.name(round) + "&");
        lists.put("Search, for a common part", round -> "schedules?search=" + round % 100 + "&");
        lists.put(
                "Search, for a part that one name has", round -> "schedules?search=." + (SCHEDULES - 1 - round) + "&");
        lists.put(
                "Search, with a status, newest first",
                round -> "schedules?status=active&sort=newest&search=." + (SCHEDULES - 1 - round) + "&");
        lists.put(
                "List by status",
                round -> "schedules?status="
                        + List.of("active", "paused", "finished", "deleted").get(round % 4) + "&");
        lists.put(
                "List by type",
                round -> "schedules?schedule_type="
                        + List.of("cron", "one_shot", "interval").get(round % 3) + "&");
        lists.put(
                "List by label",
                round -> "schedules?label=shard=" + (round % 2 == 0 ? stored.id() + "-" + round : "none") + "&");
        lists.put("List by target", round -> "schedules?target=" + (round % 2 == 0 ? "receiver" : "unused") + "&");
        lists.put("List by next fire", round -> "schedules?sort=next_run_at&");
        lists.put("Jobs", round -> "jobs?");
        lists.put("Jobs by schedule", round -> "jobs?schedule_id=" + ids.get(round) + "&");
        lists.put("Jobs by a schedule's name", round -> "jobs?schedule_name=" + stored.name(round) + "&");
        lists.put(
                "Jobs up to a time",
                round -> "jobs?to=" + Instant.now().minus(Duration.ofDays(30)).plusSeconds(3_600L + round) + "&");
        lists.put(
                "Jobs by status",
                round -> "jobs?status="
                        + List.of("completed", "failed", "pending").get(round % 3) + "&");
        lists.put("Health with counts", round -> "health?");
        lists.forEach((row, path) -> time(row, round -> call("GET", path.apply(round), null)));
    }

    void console() {
        fill();
        JsonNode job = json(call(
                        "GET", "jobs?status=completed&to=" + Instant.now().minus(Duration.ofDays(2)) + "&", null))
                .at("/items/0");
        String schedule = job.path("schedule_id").asString();
        Map<String, String> pages = new LinkedHashMap<>();
        pages.put("Overview", "overview?");
        pages.put("Schedules", "schedules?name=" + stored.id() + "&");
        pages.put("Schedules, by next fire", "schedules?sort=next_run_at&");
        pages.put("Schedules, by label, newest first", "schedules?sort=newest&label=shard=" + stored.id() + "-7&");
        pages.put("A schedule", "schedule?id=" + schedule + "&");
        pages.put("Edit", "edit?id=" + schedule + "&");
        pages.put("Jobs", "jobs?");
        pages.put("A job", "job?id=" + job.path("id").asString() + "&");
        Stream.of("Dead letters", "Targets", "Queues", "Audit")
                .forEach(
                        title -> pages.put(title, title.toLowerCase(Locale.ROOT).replace(' ', '-') + "?"));
        pages.forEach((row, link) -> time("Console, at scale", row, 100, round -> product.page(link)));
        product.database().sql(LETTERS.formatted(stored.id()));
        product.database().settle();
        Map.of("Overview", "overview?", "Dead letters", "dead-letters?", "Dead letters in bulk", "tasks?all=true&")
                .forEach((row, link) -> time(
                        "Console, at scale", row + ", with 100,000 dead letters", 100, round -> product.page(link)));
    }

    /** What looks at the whole fleet. The stored schedules get a thousand timings first, of one to 96 fires a day. */
    void overview() {
        fill();
        product.database().sql("""
                update cron.schedule set timezone = 'Europe/Berlin', cron_expression = case
                    when n %% 10 = 0 then n / 10 %% 15 || '/15 ' || n / 150 || '-23 * * *' else n %% 60 || ' ' || n / 60 || ' * * *' end
                from (select id as own, split_part(name, '.', 2)::int %% 1000 as n from cron.schedule where name like '%s.%%') numbered
                where id = own""".formatted(stored.id()));
        product.database().sql("vacuum full analyze cron.schedule");
        product.database().settle();
        JsonNode job = json(call(
                        "GET", "jobs?status=completed&to=" + Instant.now().minus(Duration.ofDays(2)) + "&", null))
                .at("/items/0");
        String explain = "schedules/" + job.path("schedule_id").asString() + "/explain?at="
                + job.path("scheduled_for").asString() + "&";
        time("Explain", round -> call("GET", explain, null));
        time("Forecast", round -> call("GET", "forecast?", null));
        time("Forecast, in the console", round -> product.page("forecast?"));
        product.database().sql("update cron.schedule set jitter_ms = 600000, updated_at = now() - interval '1 day'");
        product.database().sql("vacuum full analyze cron.schedule");
        time("Forecast, with jitter on every schedule", round -> call("GET", "forecast?", null));
        time("A scrape of the metrics", round -> product.page("metrics?"));
    }

    private void time(String row, Consumer<Integer> call) {
        time(API, row, 300, call);
    }

    /** Times so many calls after as many to warm up; fewer if they are slow. */
    private void time(String work, String row, int calls, Consumer<Integer> call) {
        Instant began = Instant.now();
        double[] millis = IntStream.range(0, 2 * calls)
                .takeWhile(round -> round < 8 || Track.secondsSince(began) < 20)
                .mapToDouble(round -> {
                    long start = System.nanoTime();
                    call.accept(round);
                    return (System.nanoTime() - start) / 1e6;
                })
                .toArray();
        double[] measured = Arrays.copyOfRange(millis, millis.length / 2, millis.length);
        report.add(work, row, "Median, ms", Report.quantile(measured, 0.5));
        report.add(work, row, "p99, ms", Report.quantile(measured, 0.99));
    }

    private String call(String method, String path, @Nullable Object body) {
        return product.call(method, path, Product.MAIN_ENVIRONMENT, body);
    }

    private static JsonNode json(String text) {
        return Json.read(text, JsonNode.class);
    }

    /** About 500 fires a second, from intervals whose lengths differ a little, so that their slots are spread out. */
    void endurance() {
        fill();
        Instant begin = Instant.now().plusSeconds(8);
        List<Tally> tallies = new ArrayList<>();
        for (int group = 0; group < 250; group++) {
            Load shape = Load.repeating(5, Duration.ofMillis(2_375 + group), Duration.ofMinutes(MINUTES));
            Load load = shape.startingAt(product.firstDue(shape, begin));
            tallies.add(track.receiver.expect(load));
            product.register(load);
        }
        double deletedBefore = HistoryTables.deletedJobs(product.database());
        for (int quarter = 1; quarter <= 4; quarter++) {
            Track.sleepUntil(begin.plusSeconds(15L * MINUTES * quarter));
            String row = "Quarter " + quarter;
            double[] lateness =
                    tallies.stream().flatMapToDouble(Tally::takeLateness).toArray();
            report.add(ENDURANCE, row, Steady.P99, Report.quantile(lateness, 0.99));
            report.add(
                    ENDURANCE,
                    row,
                    "Hot tables and their indexes, MB",
                    product.database().number(HOT_MEGABYTES));
            report.add(
                    ENDURANCE,
                    row,
                    "Old jobs removed so far",
                    HistoryTables.deletedJobs(product.database()) - deletedBefore);
        }
        Track.waitUntil(Instant.now().plusSeconds(10), () -> tallies.stream().allMatch(tally -> tally.lost() == 0));
        tallies.forEach(tally -> Track.check(product, tally));
    }
}

package io.sentin8.cron.insight;

import io.sentin8.cron.job.History;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.tenant.Access;
import io.sentin8.cron.tenant.Role;
import io.sentin8.cron.tenant.Transactions;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is failing in an environment, judged by its newest 1,000 retrying jobs and newest 1,000 dead letters. */
public final class Trouble {
    private static final int SHOWN = 8;
    private static final String FAILURES = """
            (select id as job_id, schedule_id, target, reason, null::uuid as dead_letter_id
             from cron.open_job where env = cron.env() and retry_count > 0 order by id desc limit 1000)
            union all
            (select job_id, schedule_id, target, reason, id from cron.dead_letter where env = cron.env() order by id desc limit 1000)
            order by job_id desc""";

    private record Failed(
            UUID jobId,
            UUID scheduleId,
            String target,
            String reason,
            @Nullable UUID deadLetterId) {}

    private final Transactions transactions;

    public Trouble(Transactions transactions) {
        this.transactions = transactions;
    }

    /** The schedules that failed last, each with its latest failed job, and the targets with the most failures. */
    public JsonObject of(Access access) {
        return transactions.read(access.as(Role.READ), tx -> {
            List<Failed> failures = tx.sql()
                    .query(
                            FAILURES,
                            row -> new Failed(
                                    row.id("job_id"),
                                    row.id("schedule_id"),
                                    row.text("target"),
                                    row.text("reason"),
                                    row.idOrNull("dead_letter_id")));
            List<JsonObject> schedules = grouped(failures, Failed::scheduleId)
                    .limit(SHOWN)
                    .map(group -> counts(group)
                            .put(
                                    "job",
                                    History.existing(tx, group.get(0).jobId()).view()))
                    .toList();
            List<JsonObject> targets = grouped(failures, failed -> List.of(failed.target(), failed.reason()))
                    .sorted(Comparator.comparingInt(group -> -group.size()))
                    .limit(SHOWN)
                    .map(Trouble::counts)
                    .toList();
            return new JsonObject().put("schedules", schedules).put("targets", targets);
        });
    }

    private static Stream<List<Failed>> grouped(List<Failed> failures, Function<Failed, Object> key) {
        return failures.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream();
    }

    private static JsonObject counts(List<Failed> group) {
        List<UUID> letters = group.stream()
                .map(Failed::deadLetterId)
                .filter(Objects::nonNull)
                .toList();
        return new JsonObject()
                .put("target", group.get(0).target())
                .put("reason", group.get(0).reason())
                .put("retrying", group.size() - letters.size())
                .put("dead_letters", letters.size())
                .put("latest_dead_letter_id", letters.isEmpty() ? null : letters.get(0));
    }
}

package io.sentin8.cron.faults;

import static io.sentin8.cron.testing.Documents.fields;

import io.sentin8.cron.job.Attempt;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.testing.Documents;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The three accounts of a run that must agree: what arrived, the history, and the feed; and what clients were told. */
record Evidence(
        List<Delivery> deliveries,
        List<Entry> history,
        List<Event> events,
        List<Workload.Stop> stops,
        Map<UUID, Long> versions) {
    /** A job, or a run of skipped slots. */
    record Entry(
            UUID id,
            UUID schedule,
            String status,
            String trigger,
            Instant firstSlot,
            Instant lastSlot,
            long slots,
            int retries,
            List<Attempt> attempts) {}

    /** It has the job that it tells of, or the schedule as it then stood. */
    record Event(
            UUID id,
            String type,
            UUID schedule,
            @Nullable UUID job,
            @Nullable JsonNode definition) {
        static Event of(JsonNode event) {
            JsonNode data = event.path("data");
            return new Event(
                    Documents.id(event),
                    fields(event, "type").replace("sentin8:cron:", "").intern(),
                    UUID.fromString(fields(event, "subject")),
                    data.has("job_id") ? UUID.fromString(fields(data, "job_id")) : null,
                    data.has("version") ? data : null);
        }
    }

    static Evidence gather(Cluster cluster, MoodyOwner owner, List<Workload> workloads)
            throws IOException, SQLException {
        List<Entry> history = new ArrayList<>();
        Map<UUID, Long> versions = new HashMap<>();
        try (Connection connection = cluster.superuser();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setFetchSize(10_000);
            for (ResultSet rows = statement.executeQuery(
                            "select *, coalesce(skipped_from, scheduled_for) as first_slot from cron.job where env like 'load-%'");
                    rows.next(); ) {
                history.add(new Entry(
                        rows.getObject("id", UUID.class),
                        rows.getObject("schedule_id", UUID.class),
                        rows.getString("status").intern(),
                        rows.getString("trigger").intern(),
                        rows.getTimestamp("first_slot").toInstant(),
                        rows.getTimestamp("scheduled_for").toInstant(),
                        Math.max(1, rows.getLong("skipped_count")),
                        rows.getInt("retry_count"),
                        attempts(rows)));
            }
            for (ResultSet rows =
                            statement.executeQuery("select id, version from cron.schedule where env like 'load-%'");
                    rows.next(); ) {
                versions.put(rows.getObject("id", UUID.class), rows.getLong("version"));
            }
        }
        return new Evidence(
                owner.log.stream()
                        .filter(delivery -> versions.containsKey(delivery.schedule()))
                        .toList(),
                history,
                workloads.stream().flatMap(workload -> workload.events.stream()).toList(),
                workloads.stream().flatMap(workload -> workload.stops.stream()).toList(),
                versions);
    }

    /** The column lists those that failed. One that succeeded, or is under way, has columns of its own. */
    private static List<Attempt> attempts(ResultSet job) throws SQLException {
        List<Attempt> attempts = new ArrayList<>(List.of(Json.read(job.getString("attempts"), Attempt[].class)));
        if (job.getTimestamp("started_at") != null) {
            attempts.add(new Attempt(
                    job.getTimestamp("started_at").toInstant(), job.getLong("duration_ms"), null, null, null, null));
        }
        return attempts;
    }
}

package io.sentin8.cron.queue;

import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.tenant.Tx;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Splits the jobs of a worker's request by their bytes, before any of those are read. */
final class JobSizes {
    /** Of payloads and earlier attempts. A part ends with the job that reaches this. */
    private static final int BYTES_PER_PART = 4 << 20;

    private static final String SIZES = """
            select job.* from unnest(?::uuid[]) wanted(id), lateral (
                select id, octet_length(payload) + octet_length(attempts) as bytes
                from cron.open_job where id = wanted.id limit 1) job""";

    private record Size(UUID id, int bytes) {}

    private JobSizes() {}

    /** Keeps the jobs' order. There is one part at least, and jobs that have ended may be left out. */
    static List<Set<UUID>> split(Tx tx, Set<UUID> jobIds) {
        if (jobIds.size() <= 1) {
            return List.of(jobIds);
        }
        List<Set<UUID>> parts = new ArrayList<>(List.of(new LinkedHashSet<>()));
        long bytes = 0;
        for (Size job :
                tx.sql().query(SIZES, row -> new Size(row.id("id"), row.integer("bytes")), SqlArray.ids(jobIds))) {
            if (bytes >= BYTES_PER_PART) {
                parts.add(new LinkedHashSet<>());
                bytes = 0;
            }
            parts.get(parts.size() - 1).add(job.id());
            bytes += job.bytes();
        }
        return parts;
    }
}

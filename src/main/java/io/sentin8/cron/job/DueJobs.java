package io.sentin8.cron.job;

import io.sentin8.cron.callback.QueueName;
import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Jobs wait in a queue, the first of them from the given time. Every node hears of it once they are committed. */
public record DueJobs(Environment environment, QueueName queue, Instant dueAt) {
    public static final String CHANNEL = "sentin8_cron_queue";

    private static final String NOTIFY = "select pg_notify('" + CHANNEL + "', news) from unnest(?::text[]) news";

    static void announce(Tx tx, Collection<OpenJob> jobs) {
        Map<QueueName, Instant> earliest = new HashMap<>();
        for (OpenJob job : jobs) {
            job.dueAt()
                    .ifPresent(due -> QueueName.ofTarget(job.target())
                            .ifPresent(queue -> earliest.merge(queue, due, BinaryOperator.minBy(Instant::compareTo))));
        }
        List<String> news = new ArrayList<>();
        earliest.forEach((queue, due) -> news.add(tx.environment() + " " + queue.name() + " " + due));
        if (!news.isEmpty()) {
            tx.sql().defer(NOTIFY, rows -> {}, SqlArray.texts(news));
        }
    }

    public static DueJobs parse(String news) {
        String[] parts = news.split(" ", 3);
        return new DueJobs(new Environment(parts[0]), new QueueName(parts[1]), Instant.parse(parts[2]));
    }
}

package io.sentin8.cron.job;

import io.sentin8.cron.db.SqlArray;
import io.sentin8.cron.target.QueueName;
import io.sentin8.cron.tenant.Environment;
import io.sentin8.cron.tenant.Scope;
import java.time.Instant;
import java.util.List;

/** Jobs wait in a queue, the first of them from the given time. Every node hears of it once they are committed. */
public record QueueNotice(Environment environment, QueueName queue, Instant dueAt) {
    public static final String CHANNEL = "sentin8_cron_queue";

    private static final String NOTIFY = "select pg_notify('" + CHANNEL + "', news) from unnest(?::text[]) news";

    /** Those of the list that are a queue's. */
    public static List<QueueNotice> among(List<Due> all) {
        return all.stream()
                .flatMap(
                        due -> due
                                .work()
                                .queue()
                                .map(queue -> new QueueNotice(due.work().environment(), queue, due.at()))
                                .stream())
                .toList();
    }

    public static Due.Work workOf(Environment environment, QueueName queue) {
        return new Due.Work(environment, Due.Kind.START, queue.target());
    }

    public Due.Work work() {
        return workOf(environment, queue);
    }

    static void announce(Scope scope, Due.News news) {
        List<String> messages = among(news.all()).stream()
                .map(jobs -> jobs.environment + " " + jobs.queue.name() + " " + jobs.dueAt)
                .toList();
        if (!messages.isEmpty()) {
            scope.sql().defer(NOTIFY, rows -> {}, SqlArray.texts(messages));
        }
    }

    public static QueueNotice parse(String message) {
        String[] parts = message.split(" ", 3);
        return new QueueNotice(new Environment(parts[0]), new QueueName(parts[1]), Instant.parse(parts[2]));
    }
}

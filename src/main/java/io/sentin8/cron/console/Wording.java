package io.sentin8.cron.console;

import io.sentin8.cron.db.Top;
import io.sentin8.cron.deadletter.LetterFilter;
import io.sentin8.cron.event.EventType;
import io.sentin8.cron.event.JournalEntry;
import io.sentin8.cron.fleet.BulkPause;
import io.sentin8.cron.fleet.Difference;
import io.sentin8.cron.form.Input;
import io.sentin8.cron.json.Change;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.target.Destination;
import io.sentin8.cron.target.QueueName;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns values into what people read. */
@Named("say")
@ApplicationScoped
public class Wording {
    private static final int LONGEST_PAYLOAD = 20_000;
    private static final int CHANGES_SHOWN = 20;

    /** As the API spells it, which is also its class in the style sheet. */
    public String code(Object value) {
        return value instanceof Enum<?> constant ? Words.of(constant) : value.toString();
    }

    public String word(Object value) {
        String spaced =
                code(value).replace("dlq:", "dead letter ").replace('_', ' ').replace(':', ' ');
        return spaced.isEmpty() ? "" : spaced.substring(0, 1).toUpperCase(Locale.ROOT) + spaced.substring(1);
    }

    public String choice(Input input, String choice) {
        return switch (choice) {
            case "" -> input.unset();
            case "true" -> "Yes";
            case "false" -> "No";
            case "name_desc" -> "Name, from z to a";
            case "next_run_at" -> "Next fire";
            default -> input.name().equals("reason") ? JobWording.ofReason(choice) : word(choice);
        };
    }

    public String destination(Destination destination) {
        return destination instanceof Destination.Workers workers
                ? "Queue " + workers.queue().name() + ", type " + workers.jobType()
                : ((Destination.Call) destination).url().toString();
    }

    public String target(String target) {
        return QueueName.ofTarget(target)
                .map(queue -> "Queue " + queue.name())
                .orElse(target.isEmpty() ? "No target" : target);
    }

    /** As a filter of dead letters takes it. */
    public String targetFilter(String target) {
        return target.isEmpty() ? LetterFilter.NO_TARGET : target;
    }

    public String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public String count(long number, String noun) {
        return counted(number, noun);
    }

    static String counted(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** Why the schedules of a resume are paused. */
    public String pauses(BulkPause.Result resume) {
        long listed = resume.pauseReasons().stream()
                .mapToLong(BulkPause.Reason::count)
                .sum();
        return resume.pauseReasons().stream()
                        .map(same -> (same.reason() == null ? "no reason" : "“" + same.reason() + "”") + " ("
                                + number(same.count()) + ")")
                        .collect(Collectors.joining(", "))
                + (listed < resume.count() ? ", and others" : "");
    }

    public String length(@Nullable Duration length) {
        return length == null ? "–" : millis(length.toMillis());
    }

    public String millis(long millis) {
        return duration((double) millis);
    }

    static String duration(double millis) {
        double[] lengths = {86_400_000, 3_600_000, 60_000, 1_000, 1};
        int unit = IntStream.range(0, 4)
                .filter(index -> millis >= lengths[index])
                .findFirst()
                .orElse(4);
        return String.format(Locale.ROOT, "%.1f", millis / lengths[unit]).replace(".0", "") + " "
                + List.of("d", "h", "min", "s", "ms").get(unit);
    }

    public String payload(Payload payload) {
        String text = payload.readable();
        return Formats.shortened(text, LONGEST_PAYLOAD)
                + (text.codePointCount(0, text.length()) > LONGEST_PAYLOAD
                        ? "\n(Cut short. The editor has all of it.)"
                        : "");
    }

    public Top<Change> journalChanges(JournalEntry entry) {
        return Top.of(entry.changes(), CHANGES_SHOWN);
    }

    public Top<Change> applyChanges(Difference.OfSchedule schedule) {
        return Top.of(
                schedule.action() == Difference.Action.UPDATED ? schedule.changes() : Stream.empty(), CHANGES_SHOWN);
    }

    /** A running job is only asked to stop, and may yet succeed. */
    public String did(JournalEntry entry) {
        return entry.action().equals(EventType.JOB_CANCELLED.label())
                        && entry.changes()
                                .anyMatch(change -> change.path().equals("cancel_requested")
                                        && change.after().text().equals("true"))
                ? "Asked to cancel a job"
                : word(entry.action());
    }

    public String subject(JournalEntry entry) {
        return entry.subjectName().orElse("Dead letters in bulk");
    }
}

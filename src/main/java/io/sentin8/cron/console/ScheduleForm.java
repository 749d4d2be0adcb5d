package io.sentin8.cron.console;

import io.sentin8.cron.definition.Pause;
import io.sentin8.cron.definition.ScheduleStatus;
import io.sentin8.cron.definition.TimingFields;
import io.sentin8.cron.form.Input;
import io.sentin8.cron.job.Overlap;
import io.sentin8.cron.json.JsonObject;
import io.sentin8.cron.json.ValueKind;
import io.sentin8.cron.json.Words;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.target.Destination;
import io.sentin8.cron.timing.Timing;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The inputs of the schedule editor, card by card. */
@Named
@ApplicationScoped
public class ScheduleForm {
    static final Map<String, String> DEFAULTS =
            Map.of(TimingFields.TYPE, "cron", "timezone", "UTC", "delivery", "callback", "status", "active");

    private static final String CONFIG = "target_config";

    private static final List<Input> WHAT = List.of(
            Input.of("name", "Name", ValueKind.TEXT)
                    .example("statements.nightly")
                    .help("Lower-case letters, digits, dots, dashes and underscores."),
            Input.choice("status", "Status", List.of("active", "paused")),
            Input.of("pause_reason", "Why it is paused", ValueKind.TEXT).shownIf("status", "paused"),
            Input.of("resume_at", "Resumes by itself at", ValueKind.TIME).shownIf("status", "paused"),
            Input.of("description", "Description", ValueKind.LINES),
            Input.of("labels", "Labels", ValueKind.LABELS)
                    .example("team=billing")
                    .help("One key=value on each line."));

    private static final List<Input> WHEN = Stream.of(
                    Input.choice(
                            TimingFields.TYPE,
                            "Type",
                            Stream.of(Timing.Type.values()).map(Words::of).toList()),
                    Input.of("cron_expression", "Cron expression", ValueKind.TEXT)
                            .example("30 2 * * *")
                            .help("Minute, hour, day, month, weekday."),
                    Input.of("timezone", "Time zone", ValueKind.ZONE).help("Of the expression."),
                    Input.of("interval_ms", "Interval, ms", ValueKind.NUMBER)
                            .example("3600000")
                            .help("The current slot fires at once."),
                    Input.of("run_at", "Runs at", ValueKind.TIME),
                    Input.of("starts_at", "Not before", ValueKind.TIME),
                    Input.of("ends_at", "Not after", ValueKind.END_TIME))
            .map(input -> TimingFields.ownerOf(input.name())
                    .map(type -> input.shownIf(TimingFields.TYPE, Words.of(type)))
                    .orElse(input))
            .toList();

    private static final List<Input> WHERE = List.of(
            Input.choice("delivery", "Delivered by", List.of("callback", "queue"))
                    .within(CONFIG),
            Input.of("base_url", "Base URL", ValueKind.URL)
                    .within(CONFIG)
                    .shownIf("delivery", "callback")
                    .example("https://billing.internal")
                    .help("It must lie under a registered target."),
            Input.of("internal_path", "Path", ValueKind.TEXT)
                    .within(CONFIG)
                    .shownIf("delivery", "callback")
                    .example("/schedules/run"),
            Input.of("queue", "Queue", ValueKind.QUEUE)
                    .within(CONFIG)
                    .shownIf("delivery", "queue")
                    .example("mail"),
            Input.of("job_type", "Job type", ValueKind.TEXT)
                    .within(CONFIG)
                    .shownIf("delivery", "queue")
                    .example("digest"),
            Input.of("payload", "Payload", ValueKind.JSON).help("Any JSON, up to 1 MiB."));

    private static final List<Input> HOW = List.of(
            Input.of("max_retries", "Retries", ValueKind.NUMBER).example("3"),
            Input.of("retry_base_ms", "First retry after, ms", ValueKind.NUMBER).example("60000"),
            Input.of("retry_cap_ms", "Longest retry wait, ms", ValueKind.NUMBER).example("3600000"),
            Input.of("timeout_ms", "Timeout, ms", ValueKind.NUMBER).example("30000"),
            Input.choice(
                            "overlap",
                            "On overlap",
                            Stream.of(Overlap.values()).map(Words::of).toList())
                    .orUnset("Default")
                    .help("The default is skip; for a queue, allow."),
            Input.of("jitter_ms", "Jitter, ms", ValueKind.NUMBER).example("0"),
            Input.of("max_lateness_ms", "Skip if later than, ms", ValueKind.NUMBER),
            Input.of("success_deadline_ms", "Overdue without success after, ms", ValueKind.NUMBER));

    static final List<Input> ALL =
            Stream.of(WHAT, WHEN, WHERE, HOW).flatMap(List::stream).toList();

    /** What the inputs are filled from. */
    static JsonObject document(Schedule schedule) {
        Destination destination = schedule.rules().destination();
        return schedule.definition()
                .view()
                .put(
                        CONFIG,
                        destination
                                .view()
                                .put("delivery", destination instanceof Destination.Workers ? "queue" : "callback"))
                .put("status", schedule.pause() == null ? ScheduleStatus.ACTIVE : ScheduleStatus.PAUSED)
                .putAll(Pause.view(schedule.pause()));
    }

    public List<Input> what() {
        return WHAT;
    }

    public List<Input> when() {
        return WHEN;
    }

    public List<Input> where() {
        return WHERE;
    }

    public List<Input> how() {
        return HOW;
    }
}

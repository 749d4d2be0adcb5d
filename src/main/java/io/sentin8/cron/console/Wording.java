package io.sentin8.cron.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.json.Fields;
import io.sentin8.cron.json.Formats;
import io.sentin8.cron.json.Json;
import io.sentin8.cron.json.Payload;
import io.sentin8.cron.lifecycle.Preview;
import io.sentin8.cron.target.QueueName;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the API's values into what people read. */
@Named("say")
@ApplicationScoped
public class Wording {
    private static final int LONGEST_JSON = 20_000;
    private static final Map<String, String> REASONS = Map.ofEntries(
            Map.entry("upstream_status", "Error status"),
            Map.entry("timeout", "Timed out"),
            Map.entry("connect_failure", "Cannot connect"),
            Map.entry("tls_failure", "TLS failed"),
            Map.entry("decode_failure", "Broken reply"),
            Map.entry("missing_target_config", "No target covers the URL"),
            Map.entry("missing_token_source", "No bearer is configured"),
            Map.entry("token_failure", "The issuer refused a bearer"),
            Map.entry("worker_failure", "The worker failed it"),
            Map.entry("overlap", "An earlier job was still open"),
            Map.entry("missed", "Missed while no node was firing"),
            Map.entry("too_late", "Past its allowed lateness"),
            Map.entry("paused", "The schedule was paused"),
            Map.entry("requested", "Cancelled by hand"));

    @Inject
    Preview preview;

    public String word(String word) {
        String spaced = word.replace("dlq:", "dead letter ").replace('_', ' ').replace(':', ' ');
        return spaced.isEmpty() ? "" : spaced.substring(0, 1).toUpperCase(Locale.ROOT) + spaced.substring(1);
    }

    public String reason(String reason) {
        return REASONS.getOrDefault(reason, word(reason));
    }

    /** Why a job stands as it does, with what its last failed attempt tells. */
    public String why(Map<String, ?> job) {
        if (!(job.get("reason") instanceof String reason)) {
            return "";
        }
        Map<?, ?> last = lastFailure(job);
        return reason.equals("upstream_status") && last.get("http_status") != null
                ? "Answered " + last.get("http_status")
                : reason(reason);
    }

    public @Nullable Object lastFailedAt(Map<String, ?> job) {
        return lastFailure(job).get("started_at");
    }

    /** The start of what the owner or the network said. */
    public String evidence(Map<String, ?> job) {
        Map<?, ?> last = lastFailure(job);
        return Stream.of(last.get("response_body"), last.get("detail"))
                .filter(text -> text instanceof String given && !given.isBlank())
                .findFirst()
                .map(text -> Formats.shortened(text.toString(), 160))
                .orElse("");
    }

    private static Map<?, ?> lastFailure(Map<String, ?> job) {
        Map<?, ?> last = Map.of();
        for (Object attempt : (List<?>) requireNonNull(job.get("attempts"))) {
            if (attempt instanceof Map<?, ?> fields && fields.get("reason") != null) {
                last = fields;
            }
        }
        return last;
    }

    public String timing(Map<String, ?> schedule) {
        return preview.describe(Fields.ofForm(schedule));
    }

    public String destination(Map<String, ?> config) {
        return config.get("queue") == null
                ? String.valueOf(config.get("base_url")).replaceFirst("/$", "") + config.get("internal_path")
                : "Queue " + config.get("queue") + ", type " + config.get("job_type");
    }

    public String target(String target) {
        return QueueName.ofTarget(target)
                .map(queue -> "Queue " + queue.name())
                .orElse(target.isEmpty() ? "No target" : target);
    }

    public String number(String number) {
        return String.format(Locale.ROOT, "%,d", Long.parseLong(number));
    }

    public String count(String number, String noun) {
        return counted(Long.parseLong(number), noun);
    }

    static String counted(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** The filters of a task on dead letters. */
    public String scope(Map<String, ?> task) {
        String filters = Stream.of("target", "reason", "schedule_id", "from", "latest_only", "rate_per_second")
                .filter(name -> task.get(name) != null && !Boolean.FALSE.equals(task.get(name)))
                .map(name -> word(name) + ": " + task.get(name))
                .collect(Collectors.joining(", "));
        return filters.isEmpty() ? "All letters" : filters;
    }

    /** The filters, for a link, that list a target's active schedules of one timing. */
    public String sameTiming(String target, Map<String, ?> timing) {
        Map<String, String> filters = new TreeMap<>(Map.of("status", "active"));
        QueueName.ofTarget(target)
                .ifPresentOrElse(queue -> filters.put("queue", queue.name()), () -> filters.put("target", target));
        Stream.of("schedule_type", "cron_expression", "interval_ms")
                .forEach(name -> filters.put(name, Objects.toString(timing.get(name), "")));
        return Links.to("", filters).replace('?', '&');
    }

    public String change(String field, @Nullable Object before, @Nullable Object after) {
        return field + ": " + Formats.shortened(Json.text(before), 200) + " → "
                + Formats.shortened(Json.text(after), 200);
    }

    public String millis(String millis) {
        return millis.isEmpty() ? "–" : duration(Double.parseDouble(millis));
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

    public String payload(Map<String, ?> holder) {
        return holder.get("payload") instanceof Payload payload
                ? Formats.shortened(payload.readable(), LONGEST_JSON)
                : "null";
    }

    /** The fields that an audited deed changed, as lines. */
    public List<String> changes(Map<String, ?> entry) {
        if (!(entry.get("before") instanceof Map<?, ?> before && entry.get("after") instanceof Map<?, ?> after)
                || !Objects.equals(before.get("id"), after.get("id"))) {
            return List.of();
        }
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .filter(name -> !name.toString().matches("version|updated_at|next_run_at|last_.*")
                        && !Objects.equals(before.get(name), after.get(name)))
                .map(name -> change(name.toString(), before.get(name), after.get(name)))
                .toList();
    }

    /** The name of what an audited deed concerned. */
    public String subject(Map<String, ?> entry) {
        Map<?, ?> thing =
                (Map<?, ?>) requireNonNullElse(entry.get("after"), requireNonNullElse(entry.get("before"), Map.of()));
        return Objects.toString(
                thing.get(thing.containsKey("name") ? "name" : "schedule_name"), "Dead letters in bulk");
    }
}

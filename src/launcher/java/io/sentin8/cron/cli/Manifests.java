package io.sentin8.cron.cli;

import io.sentin8.cron.problem.InvalidValue;
import io.sentin8.cron.timing.Cron;
import io.sentin8.cron.timing.CronExpression;
import io.sentin8.cron.timing.Zones;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the CronJobs among Kubernetes manifests. */
final class Manifests {
    private static final Pattern ZONED = Pattern.compile("(?:CRON_)?TZ=(\\S+)\\s+(.*)");
    private static final long DEFAULT_BACKOFF_LIMIT = 6;
    private static final long MOST_RETRIES = 100;
    private static final Duration FIRST_BACKOFF = Duration.ofSeconds(10);
    private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(6);
    private static final Duration YEAR = Duration.ofDays(365);

    private final Conversion conversion;
    private final String controllerZone;

    Manifests(Conversion conversion, String controllerZone) {
        this.conversion = conversion;
        this.controllerZone = controllerZone;
    }

    void read() {
        YamlFile.documents(conversion.input()).forEach(document -> object(document, ""));
    }

    private void object(YamlValue object, String impliedKind) {
        String kind = text(object, "kind").orElse(impliedKind);
        if (kind.endsWith("List")) {
            items(object, "items").forEach(item -> object(item, kind.replaceFirst("List$", "")));
        } else if (!kind.equals("CronJob")) {
            conversion.note(
                    object.line(),
                    (kind.isEmpty() ? "a document without a kind" : "the " + kind)
                            + " is not a CronJob, and is passed over");
        } else {
            try {
                cronJob(object);
            } catch (InvalidValue invalid) {
                conversion.leaveOut(
                        object.line(),
                        text(object, "metadata", "name").orElse("CronJob") + ": " + invalid.getMessage());
            }
        }
    }

    private void cronJob(YamlValue object) {
        String name = required(object, "metadata", "name").text();
        YamlValue spec = required(object, "spec");
        YamlValue job = required(object, "spec", "jobTemplate", "spec");
        Arguments fields = timing(required(object, "spec", "schedule"), text(spec, "timeZone"))
                .with("overlap", overlap(spec))
                .with(
                        "max_lateness_ms",
                        number(spec, "startingDeadlineSeconds")
                                .map(seconds -> Math.max(1, Math.min(seconds * 1_000, YEAR.toMillis())))
                                .orElse(null));
        if (suspended(spec)) {
            fields.with("status", "paused").with("pause_reason", "suspended in Kubernetes");
        }
        attempts(job).values().forEach(fields::with);
        Arguments payload = new Arguments()
                .with("init_containers", containers(job, "initContainers"))
                .with("containers", containers(job, "containers"));
        job.at("template", "spec", "volumes")
                .ifPresent(volumes -> conversion.note(volumes.line(), "volumes are not carried over"));
        for (String key : List.of("parallelism", "completions")) {
            if (number(job, key).orElse(1L) > 1) {
                conversion.note(required(job, key).line(), key + " is not carried over; a slot is one job");
            }
        }
        for (String key : List.of("podFailurePolicy", "backoffLimitPerIndex", "successPolicy")) {
            job.at(key).ifPresent(policy -> conversion.note(policy.line(), key + " is not carried over"));
        }
        conversion.add(
                text(object, "metadata", "namespace").map(space -> space + ".").orElse("") + name,
                fields,
                payload.values());
    }

    /** A Job's deadline bounds all its retries together, and a pod's bounds one. Only the second is a timeout here. */
    private Arguments attempts(YamlValue job) {
        Optional<Long> forJob = number(job, "activeDeadlineSeconds");
        Optional<Long> forPod = job.at("template", "spec").flatMap(pod -> number(pod, "activeDeadlineSeconds"));
        Optional<Long> allowed = Stream.concat(forJob.stream(), forPod.stream())
                .min(Long::compare)
                .map(seconds -> Math.max(1, seconds) * 1_000);
        Optional<Long> timeout = allowed.filter(millis -> millis <= Conversion.LONGEST_TIMEOUT_MS);
        if (timeout.isEmpty()) {
            conversion.note(
                    job.line(),
                    (allowed.isEmpty() ? "the job has no deadline; " : "activeDeadlineSeconds is more than an hour; ")
                            + Conversion.TIME_LIMIT);
        }
        long retries = retries(job, forJob.isPresent(), timeout.isEmpty());
        return new Arguments()
                .with("max_retries", retries)
                .with("retry_base_ms", retries == 0 ? null : FIRST_BACKOFF.toMillis())
                .with("retry_cap_ms", retries == 0 ? null : LONGEST_BACKOFF.toMillis())
                .with("timeout_ms", timeout.orElse(Conversion.LONGEST_TIMEOUT_MS));
    }

    /** Work is not started more often, or for longer, than its manifest asks. */
    private long retries(YamlValue job, boolean hasJobDeadline, boolean timesOutSooner) {
        Optional<Long> written = number(job, "backoffLimit");
        long retries = written.orElse(DEFAULT_BACKOFF_LIMIT);
        if (retries == 0) {
            return 0;
        }
        if (hasJobDeadline) {
            conversion.note(
                    job.line(),
                    "activeDeadlineSeconds bounds all retries together, which no field does here; so the job gets one"
                            + " attempt, where Kubernetes retried a quick failure (backoffLimit " + retries + ")");
            return 0;
        }
        if (timesOutSooner && written.isEmpty()) {
            conversion.note(
                    job.line(),
                    "Kubernetes' default of 6 retries is left out, since work that is merely slow would start again"
                            + " each hour; set max_retries if it ends sooner");
            return 0;
        }
        if (timesOutSooner) {
            conversion.note(job.line(), "backoffLimit is kept, so work that takes over an hour is started again");
        }
        if (retries > MOST_RETRIES) {
            conversion.note(job.line(), "backoffLimit is cut to " + MOST_RETRIES + ", the most retries");
        }
        return Math.min(retries, MOST_RETRIES);
    }

    private Arguments timing(YamlValue schedule, Optional<String> timeZone) {
        Matcher zoned = ZONED.matcher(schedule.text().strip());
        String written = zoned.matches() ? zoned.group(2) : schedule.text().strip();
        if (written.startsWith("@every ")) {
            conversion.note(
                    schedule.line(), "an interval counts from the Unix epoch here, and fires its current slot at once");
            return new Arguments()
                    .with(
                            "interval_ms",
                            interval(written.substring("@every ".length()).strip()));
        }
        String zone = (zoned.matches() ? Optional.of(zoned.group(1)) : timeZone)
                .map(Zones::name)
                .orElse(controllerZone);
        Cron cron = conversion.cron(KubernetesDays.translated(written), zone);
        Cron asWritten = new Cron(CronExpression.parse(written.replace('?', '*')), zone);
        if (!cron.equals(asWritten)) {
            KubernetesDays.firstDifference(cron, asWritten, conversion.now())
                    .ifPresent(day -> conversion.note(
                            schedule.line(),
                            "rewritten as '" + cron.expression()
                                    + "' to keep Kubernetes' days; as written it would differ here, first on " + day));
        }
        ClockChanges.differences(cron, conversion.now(), "Kubernetes", change -> true)
                .forEach(remark -> conversion.note(schedule.line(), remark));
        return new Arguments().with("cron_expression", cron.expression().text()).with("timezone", zone);
    }

    private static long interval(String length) {
        InvalidValue invalid =
                new InvalidValue("@every needs hours, minutes and seconds, such as 1h30m, from a second to 365 days");
        try {
            Duration interval = Duration.parse("PT" + length);
            if (interval.toSeconds() < 1 || interval.compareTo(YEAR) > 0) {
                throw invalid;
            }
            return interval.toSeconds() * 1_000;
        } catch (DateTimeParseException malformed) {
            throw invalid;
        }
    }

    /** Kubernetes reads YAML 1.1, in which yes and on are true. */
    private static boolean suspended(YamlValue spec) {
        return switch (text(spec, "suspend").orElse("false").toLowerCase(Locale.ROOT)) {
            case "true", "yes", "y", "on" -> true;
            case "false", "no", "n", "off" -> false;
            default -> throw new InvalidValue("suspend must be true or false");
        };
    }

    /** Forbid starts a missed run once the last one ends, if its deadline allows: that is a queue of one. */
    private String overlap(YamlValue spec) {
        return switch (text(spec, "concurrencyPolicy").orElse("Allow")) {
            case "Allow" -> "allow";
            case "Forbid" -> "queue";
            case "Replace" -> {
                conversion.note(
                        required(spec, "concurrencyPolicy").line(),
                        "Replace becomes overlap: queue; a running job is never stopped, so the new one waits");
                yield "queue";
            }
            default -> throw new InvalidValue("concurrencyPolicy must be Allow, Forbid or Replace");
        };
    }

    private @Nullable List<Map<String, Object>> containers(YamlValue job, String key) {
        List<YamlValue> containers = items(job, "template", "spec", key);
        return containers.isEmpty()
                ? null
                : containers.stream().map(this::container).toList();
    }

    private Map<String, Object> container(YamlValue container) {
        Arguments carried = new Arguments();
        for (String key : List.of("name", "image", "command", "args", "workingDir")) {
            container.at(key).ifPresent(value -> carried.with(key, value.json("", path -> true)));
        }
        Map<String, String> variables = new LinkedHashMap<>();
        for (YamlValue variable : items(container, "env")) {
            String name = required(variable, "name").text();
            if (variable.at("valueFrom").isPresent()) {
                conversion.note(
                        variable.line(), "the variable " + name + " comes from the cluster, and is not carried over");
            } else {
                variables.put(name, text(variable, "value").orElse(""));
            }
        }
        conversion.noteCopied(container.line(), variables.keySet());
        container.at("envFrom").ifPresent(from -> conversion.note(from.line(), "envFrom is not carried over"));
        return carried.with("env", variables.isEmpty() ? null : variables).values();
    }

    private static YamlValue required(YamlValue value, String... keys) {
        return value.at(keys).orElseThrow(() -> new InvalidValue(String.join(".", keys) + " is missing"));
    }

    private static Optional<String> text(YamlValue value, String... keys) {
        return value.at(keys).map(found -> {
            if (!found.isScalar()) {
                throw new InvalidValue(String.join(".", keys) + " must be a single value");
            }
            return found.text();
        });
    }

    private static List<YamlValue> items(YamlValue value, String... keys) {
        return value.at(keys).map(YamlValue::items).orElse(List.of());
    }

    private static Optional<Long> number(YamlValue value, String key) {
        return text(value, key).map(digits -> {
            if (!digits.matches("0|[1-9]\\d{0,11}")) {
                throw new InvalidValue(key + " must be a whole number");
            }
            return Long.valueOf(digits);
        });
    }
}

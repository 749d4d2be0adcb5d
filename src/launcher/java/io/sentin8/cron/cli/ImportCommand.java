package io.sentin8.cron.cli;

import static java.util.Objects.requireNonNullElse;

import io.sentin8.cron.json.Formats;
import io.sentin8.cron.timing.Zones;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Turns a crontab or Kubernetes CronJobs into a file for apply. Needs no server.")
public final class ImportCommand implements Callable<Integer> {
    enum Format {
        CRONTAB,
        KUBERNETES
    }

    @Parameters(index = "0", paramLabel = "FORMAT", description = "crontab or kubernetes.")
    Format format;

    @Parameters(index = "1", paramLabel = "FILE", description = "The file, or - for standard input.")
    String file;

    @Option(
            names = "--prefix",
            required = true,
            paramLabel = "PREFIX",
            description = "Starts every name; ends in a dot.")
    String prefix;

    @Option(names = "--base-url", paramLabel = "URL", description = "The service to call.")
    @Nullable
    String baseUrl;

    @Option(names = "--path", paramLabel = "PATH", description = "With --base-url. Default: /schedules/run.")
    @Nullable
    String path;

    @Option(names = "--queue", paramLabel = "NAME", description = "The queue, in place of --base-url.")
    @Nullable
    String queue;

    @Option(names = "--job-type", paramLabel = "TYPE", description = "With --queue. Default: command.")
    @Nullable
    String jobType;

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            description = "The zone of the machine or the cluster. Default: UTC.")
    @Nullable
    String timezone;

    @Option(names = "--system", description = "The crontab has a user column, as in /etc/crontab and /etc/cron.d.")
    boolean system;

    @Option(
            names = "--active",
            description = "Lets the schedules fire once applied. Default: paused, since the old cron still runs.")
    boolean active;

    @Override
    public Integer call() {
        if (!prefix.matches("[a-z0-9._-]+\\.") || prefix.length() > Conversion.LONGEST_PREFIX) {
            throw new Stop(
                    Exit.USAGE,
                    "--prefix must be up to " + Conversion.LONGEST_PREFIX
                            + " of a-z, 0-9, '.', '_' and '-', and end in a dot");
        }
        Map<String, Object> target = target();
        String zone = timezone == null ? Zones.UTC.getId() : Zones.name(timezone);
        Conversion conversion = new Conversion(Input.read(file), prefix, target, active, Instant.now());
        switch (format) {
            case CRONTAB -> new Crontab(conversion, zone, system).read();
            case KUBERNETES -> new Manifests(conversion, zone).read();
        }
        Terminal.warn(conversion.remarks());
        if (conversion.isEmpty()) {
            throw new Stop(Exit.REFUSED, conversion.input().name() + ": has no schedule to carry over");
        }
        if (timezone == null) {
            Terminal.warn(List.of("note: times without a zone are taken as UTC; --timezone names another"));
        }
        if (format == Format.CRONTAB) {
            Terminal.warn(List.of("note: cron lets a command run for any time; " + Conversion.TIME_LIMIT));
        }
        if (!active) {
            Terminal.warn(
                    List.of(
                            "note: the schedules are written paused; once the old cron is off, import the same file with the same options and --active, and apply that"));
        }
        Terminal.print(conversion.yaml().lines().toList());
        return conversion.complete() ? 0 : Exit.INCOMPLETE.status();
    }

    private Map<String, Object> target() {
        if (baseUrl != null && queue == null && jobType == null) {
            return new Arguments()
                    .with("base_url", baseUrl)
                    .with("internal_path", path)
                    .values();
        }
        if (queue != null && baseUrl == null && path == null) {
            return new Arguments()
                    .with("queue", Formats.name(queue))
                    .with("job_type", requireNonNullElse(jobType, "command"))
                    .values();
        }
        throw new Stop(Exit.USAGE, "give either --base-url [--path] or --queue [--job-type]");
    }
}

package io.sentin8.cron.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A built release of the product: this one, or the earlier one that the property {@code baseline} names. */
record Distribution(String name, Path home) {
    static final Distribution CURRENT = new Distribution("Sentin8 Cron", Path.of("target/dist"));
    static final Optional<Distribution> BASELINE = Optional.ofNullable(System.getProperty("baseline"))
            .map(home -> new Distribution("Baseline", Path.of(home)));

    /** Not the terminal, since a hanging target alone makes thousands of warnings. */
    static final Path LOG = Report.FOLDER.resolve("nodes.log");

    /** Returns at the command's first line, in which it says that it is running or done. */
    Process launch(Map<String, String> settings, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(home + "/bin/sentin8-cron"), Stream.of(arguments))
                                .toList())
                .redirectError(ProcessBuilder.Redirect.appendTo(LOG.toFile()));
        if (!equals(CURRENT)) {
            builder.environment().remove("CRON_JAVA_OPTS"); // a profile is of the current release alone
        }
        builder.environment().putAll(settings);
        Process process = builder.start();
        if (process.inputReader(UTF_8).readLine() == null) {
            throw new IOException(builder.command() + " failed; see " + LOG);
        }
        return process;
    }

    static void stop(Process launcher) {
        launcher.toHandle().destroy();
        launcher.onExit().join();
    }
}

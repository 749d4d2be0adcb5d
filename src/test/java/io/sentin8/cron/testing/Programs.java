package io.sentin8.cron.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Runs programs as a user would, from a folder of their own, and stops them after the test. */
public final class Programs implements BeforeEachCallback, AfterEachCallback {
    public static final Path DISTRIBUTION = Path.of("target/dist").toAbsolutePath();

    private final List<Process> started = new CopyOnWriteArrayList<>();
    private Path folder;

    /** A program that was started, and the file with all that it prints. */
    public record Run(Process process, Path log) {
        public String output() throws IOException {
            return Files.readString(log);
        }

        public Run prints(String text) throws IOException {
            Documents.patiently()
                    .atMost(Duration.ofMinutes(3))
                    .until(() -> !process.isAlive() || output().contains(text));
            assertThat(output()).contains(text);
            return this;
        }

        public Run ready() throws IOException {
            return prints("is running at");
        }

        public String exits(int status) throws IOException {
            assertThat(process.onExit().join().exitValue()).as(output()).isEqualTo(status);
            return output();
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        folder = Files.createTempDirectory("sentin8-cron-programs-");
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        started.forEach(Process::destroy);
        started.forEach(process -> process.onExit().join());
        if (folder != null) {
            PathUtils.deleteDirectory(folder);
        }
    }

    public static String jdk(String tool) {
        return System.getProperty("java.home") + "/bin/" + tool;
    }

    /** The first of these programs that the machine has. Without any, the test is skipped. */
    public static String installed(String... names) {
        Optional<File> found = Stream.of(names)
                .flatMap(name -> Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
                        .map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
        org.junit.jupiter.api.Assumptions.assumeTrue(found.isPresent(), names[0] + " is not on the PATH");
        return found.get().toString();
    }

    public Path folder() {
        return folder;
    }

    /** Runs {@code bin/sentin8-cron}. */
    public Run run(Map<String, String> settings, String... arguments) throws IOException {
        return start(
                settings,
                Stream.concat(Stream.of(DISTRIBUTION + "/bin/sentin8-cron"), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    public Run runExample(Map<String, String> settings, String name) throws IOException {
        return start(
                settings,
                jdk("java"),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                DISTRIBUTION + "/lib/*",
                DISTRIBUTION + "/examples/java/example/" + name + ".java");
    }

    public Run start(Map<String, String> settings, String... command) throws IOException {
        Path log = Files.createTempFile(folder, "output", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(?i)CRON_.*|JAVA_TOOL_OPTIONS|.*_proxy"));
        builder.environment().put("CRON_JAVA_OPTS", System.getProperty("node.options", "-XX:TieredStopAtLevel=1"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(settings);
        Process process = builder.start();
        started.add(process);
        return new Run(process, log);
    }

    /** The server's process, among a launcher's children. */
    public static ProcessHandle nodeOf(Process launcher) {
        return launcher.children()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .findFirst()
                .orElseThrow();
    }
}

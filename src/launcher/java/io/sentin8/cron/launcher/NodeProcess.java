package io.sentin8.cron.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.settings.StartupRefusal;
import io.sentin8.cron.settings.TrustedKeys;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Payara Micro with the WAR deployed, in a process of its own that does not outlive this one. */
final class NodeProcess implements AutoCloseable {
    private static final Path HOME = Path.of(System.getProperty("sentin8.home", "."));
    private static final Path SERVER = HOME.resolve("server/payara-micro.jar");
    private static final Path CONFIG = HOME.resolve("server-config/payara-micro");
    private static final Duration SERVER_SHUTDOWN = Duration.ofSeconds(20);

    private final Listener listener;
    private final Map<String, String> settings;
    private final Path scratch;
    private Duration shutdown = SERVER_SHUTDOWN;
    private @Nullable Process process;
    private @Nullable KeyMirror keys;
    private volatile boolean closing;

    NodeProcess(Listener listener, Map<String, String> settings, Path scratch) {
        this.listener = listener;
        this.settings = settings;
        this.scratch = scratch;
    }

    /** Returns once the node answers. The node makes the same checks itself, but only after the server has booted. */
    void start() throws IOException, GeneralSecurityException {
        Settings checked = Settings.from(new SettingSource(settings::get));
        SchemaCheck.run(checked.database());
        listener.requireFree();
        shutdown = SERVER_SHUTDOWN.plus(checked.shutdown());
        PathUtils.cleanDirectory(Files.createDirectories(scratch));
        ProcessBuilder builder = new ProcessBuilder(command()).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().clear();
        builder.environment().putAll(settings);
        builder.environment().keySet().removeIf(name -> name.matches("CRON_(DB_ADMIN|TLS)_.*"));
        builder.environment().put("CRON_HTTP_PROTOCOL", listener.key() == null ? "http-listener" : "https-listener");
        if (checked.trust().trusted().isRemote()) {
            keys = new KeyMirror(checked.trust().trusted(), scratch);
            builder.environment().put(TrustedKeys.LOCATION, keys.location());
        }
        builder.environment().put(ServerPort.HOST, listener.host());
        builder.environment().put(ServerPort.PORT, String.valueOf(listener.port()));
        BufferedReader output = launch(builder).inputReader(UTF_8);
        // Payara stays up after a failed deployment, so having booted proves nothing.
        boolean booted = output.lines().anyMatch(line -> line.equals(Tether.BOOTED) || echo(line));
        Thread rest = new Thread(() -> output.lines().forEach(NodeProcess::echo), "node-output");
        rest.setDaemon(true);
        rest.start();
        if (!booted || !isDeployed()) {
            throw new StartupRefusal(
                    "The node did not start" + (closing ? "" : "; the server's log above has the cause"));
        }
    }

    private synchronized Process launch(ProcessBuilder builder) throws IOException {
        process = builder.start();
        return process;
    }

    private static boolean echo(String line) {
        if (!line.startsWith("JdbcRuntimeExtension")) { // a stray line of Payara's, at every stop
            System.err.println(line);
        }
        return false;
    }

    private List<String> command() throws IOException, GeneralSecurityException {
        Path javaHome = Path.of(System.getProperty("java.home"));
        List<String> command =
                new ArrayList<>(List.of(javaHome.resolve("bin/java").toString(), "@" + CONFIG.resolve("jvm.options")));
        command.addAll(moduleOptions());
        // Left alone, Payara would trust only the certificates that it ships with.
        command.add("-Djavax.net.ssl.trustStore=" + javaHome.resolve("lib/security/cacerts"));
        command.add("-Djava.io.tmpdir=" + scratch);
        if (listener.key() != null) {
            command.add("-Djavax.net.ssl.keyStore=" + listener.key().copyTo(scratch));
        }
        Stream.of(settings.getOrDefault("CRON_JAVA_OPTS", "").split("\\s+", -1))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.addAll(List.of(
                "-cp",
                HOME.resolve("server/tether.jar") + File.pathSeparator + SERVER,
                Tether.class.getName(),
                "--noHazelcast",
                "--disablePhoneHome",
                // A folder of Payara's own choosing would be deleted under the calls that finish at shutdown.
                "--rootDir",
                scratch.resolve("payara").toString(),
                "--logProperties",
                CONFIG.resolve("logging.properties").toString(),
                "--preBootCommandFile",
                CONFIG.resolve("pre-boot-commands.txt").toString(),
                "--contextRoot",
                "/",
                "--deploy",
                HOME.resolve("server/sentin8-cron.war").toString()));
        return command;
    }

    /** What {@code java -jar} would take from the server's manifest. */
    private static List<String> moduleOptions() throws IOException {
        try (JarFile server = new JarFile(SERVER.toFile())) {
            Attributes manifest = server.getManifest().getMainAttributes();
            return Stream.of("Add-Opens", "Add-Exports")
                    .flatMap(kind -> Stream.of(manifest.getValue(kind).strip().split("\\s+", -1))
                            .map(name -> "--" + kind.toLowerCase(Locale.ROOT) + "=" + name + "=ALL-UNNAMED"))
                    .toList();
        }
    }

    private boolean isDeployed() throws IOException, GeneralSecurityException {
        HttpURLConnection health = (HttpURLConnection)
                URI.create(listener.url() + "/v1/health").toURL().openConnection(Proxy.NO_PROXY);
        health.setReadTimeout(60_000);
        if (listener.key() != null) {
            listener.key().pin((HttpsURLConnection) health);
        }
        try {
            health.connect();
        } catch (ConnectException closed) {
            return false;
        }
        return "application/json".equals(health.getContentType());
    }

    /** A node that ends without being asked to has failed. */
    int awaitExit() throws InterruptedException {
        int status = requireNonNull(process).waitFor();
        return closing ? 0 : Math.max(1, status);
    }

    @Override
    public synchronized void close() throws IOException {
        closing = true;
        if (process != null && process.isAlive()) {
            System.err.println("Stopping, once the calls under way have ended.");
            process.toHandle().destroy(); // unlike Process.destroy(), this leaves the tether whole
            process.onExit()
                    .completeOnTimeout(process, shutdown.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            process.destroyForcibly().onExit().join();
        }
        if (keys != null) {
            keys.close();
        }
        if (Files.exists(scratch)) {
            PathUtils.deleteDirectory(scratch);
        }
    }
}

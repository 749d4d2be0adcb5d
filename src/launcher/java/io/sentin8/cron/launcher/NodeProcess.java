package io.sentin8.cron.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.sentin8.cron.db.SchemaCheck;
import io.sentin8.cron.identity.Identity;
import io.sentin8.cron.settings.SettingSource;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.settings.StartupRefusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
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
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Payara Micro with the WAR deployed, in a process of its own that does not outlive this one. */
final class NodeProcess implements AutoCloseable {
    private static final String TRIM_INTERVAL = "TrimNativeHeapInterval";
    private static final Duration SERVER_SHUTDOWN = Duration.ofSeconds(20);

    private final Listener listener;
    private final Map<String, String> settings;
    private final Path scratch;
    private Duration shutdown = SERVER_SHUTDOWN;
    private @Nullable Process process;

    private boolean deploying;
    private volatile boolean closing;

    NodeProcess(Listener listener, Map<String, String> settings, Path scratch) {
        this.listener = listener;
        this.settings = settings;
        this.scratch = scratch;
    }

    /** Returns at once. The server boots without the database, and then waits for {@link #deploy}. */
    void boot(UnpackedPayara payara, String... jvmOptions) throws IOException, GeneralSecurityException {
        Settings checked = checkedSettings();
        shutdown = SERVER_SHUTDOWN.plus(checked.shutdown());
        PathUtils.cleanDirectory(Files.createDirectories(scratch));
        Files.createDirectories(application().resolve("WEB-INF")); // Payara looks for it before it boots
        Files.createDirectories(root());
        ProcessBuilder builder =
                new ProcessBuilder(command(payara, jvmOptions)).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().clear();
        builder.environment().putAll(settings);
        builder.environment().keySet().removeIf(name -> name.matches("CRON_(DB_ADMIN|TLS)_.*"));
        builder.environment().put("CRON_HTTP_PROTOCOL", listener.key() == null ? "http-listener" : "https-listener");

        builder.environment().put(ServerPort.HOST, listener.host());
        builder.environment().put(ServerPort.PORT, String.valueOf(listener.port()));
        launch(builder);
    }

    /** Returns once the node answers. The node makes the same checks itself, but refuses with a stack trace. */
    void deploy() throws IOException, GeneralSecurityException {
        SchemaCheck.run(checkedSettings().database());
        listener.requireFree();
        BufferedReader output = handOverWar().inputReader(UTF_8);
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

    private Settings checkedSettings() {
        Settings checked = Settings.from(new SettingSource(settings::get));
        Identity.check(checked);
        return checked;
    }

    private Path root() {
        return scratch.resolve("payara");
    }

    private Path application() {
        return scratch.resolve("sentin8-cron");
    }

    private synchronized void launch(ProcessBuilder builder) throws IOException {
        process = builder.start();
    }

    private synchronized Process handOverWar() throws IOException {
        Process server = requireNonNull(process);
        if (server.isAlive()) {
            UnpackedWar.write(ServerFiles.WAR, application());
            deploying = true;
            try {
                server.getOutputStream().write(Tether.DEPLOY);
                server.getOutputStream().flush();
            } catch (IOException ended) {
                // The server's output says why.
            }
        }
        return server;
    }

    private static boolean echo(String line) {
        if (!line.startsWith("JdbcRuntimeExtension")) { // a stray line of Payara's, at every stop
            System.err.println(line);
        }
        return false;
    }

    private List<String> command(UnpackedPayara payara, String... jvmOptions)
            throws IOException, GeneralSecurityException {
        List<String> command = new ArrayList<>(payara.java());
        command.addAll(payara.bootOptions());
        command.addAll(List.of(jvmOptions));
        if (canTrimNativeHeap()) {
            // glibc would keep all that the compiler ever took and freed.
            command.add("-XX:" + TRIM_INTERVAL + "=30000");
        }
        // Left alone, Payara would trust only the certificates that it ships with.
        command.add("-Djavax.net.ssl.trustStore=" + Path.of(System.getProperty("java.home"), "lib/security/cacerts"));
        command.add("-Djava.io.tmpdir=" + scratch);
        if (listener.key() != null) {
            command.add("-Djavax.net.ssl.keyStore=" + listener.key().copyTo(scratch));
        }
        Stream.of(settings.getOrDefault("CRON_JAVA_OPTS", "").split("\\s+", -1))
                .filter(option -> !option.isEmpty())
                .forEach(command::add);
        command.addAll(List.of(
                Tether.class.getName(),
                "--noHazelcast",
                "--disablePhoneHome",
                // A folder of Payara's own choosing would be deleted under the calls that finish at shutdown.
                "--rootDir",
                root().toString(),
                "--logProperties",
                ServerFiles.CONFIG.resolve("logging.properties").toString(),
                "--preBootCommandFile",
                ServerFiles.CONFIG.resolve("pre-boot-commands.txt").toString(),
                "--contextRoot",
                "/",
                "--deploy",
                application().toString()));
        return command;
    }

    /** The node runs on this JDK too. Early updates of 17 would refuse the option, and macOS would warn of it. */
    static boolean canTrimNativeHeap() {
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(TRIM_INTERVAL);
            return System.getProperty("os.name").equals("Linux");
        } catch (IllegalArgumentException unknown) {
            return false;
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
        if (process != null && process.isAlive() && deploying) {
            System.err.println("Stopping, once the calls under way have ended.");
            process.toHandle().destroy(); // unlike Process.destroy(), this leaves the tether whole
            process.onExit()
                    .completeOnTimeout(process, shutdown.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
        if (process != null) {
            process.toHandle().destroyForcibly();
            process.onExit().join();
        }

        if (Files.exists(scratch)) {
            PathUtils.deleteDirectory(scratch);
        }
    }
}

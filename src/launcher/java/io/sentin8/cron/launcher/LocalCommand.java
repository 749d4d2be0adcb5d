package io.sentin8.cron.launcher;

import static java.util.Objects.requireNonNull;

import io.sentin8.cron.json.Formats;
import io.sentin8.cron.settings.DatabaseLogin;
import io.sentin8.cron.settings.Settings;
import io.sentin8.cron.settings.SigningSettings;
import io.sentin8.cron.settings.StartupRefusal;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "local", description = "Runs a node on loopback, with a private PostgreSQL in CRON_DATA_DIR.")
final class LocalCommand implements Callable<Integer> {
    private static final String DATABASE = "cron";

    @Option(
            names = "--demo",
            description = "Adds a sample owning service, and a few schedules in the environment demo.")
    boolean demo;

    @Option(
            names = "--clock",
            paramLabel = "INSTANT",
            description =
                    "Stops time at this instant. POST /v1/tick with {\"now\": ...} moves it on, and fires what is due.")
    @Nullable
    String clock;

    @Override
    public Integer call() throws IOException, InterruptedException, GeneralSecurityException {
        Optional<Instant> standing = Optional.ofNullable(clock).map(Formats::instant);
        if (demo && Main.ENVIRONMENT.text(SigningSettings.FILE).isPresent()) {
            throw new StartupRefusal("The demo's owner takes only local's own bearer; unset " + SigningSettings.FILE);
        }
        Listener listener = Listener.from(Main.ENVIRONMENT, "127.0.0.1", null);
        DataFolder folder = DataFolder.from(Main.ENVIRONMENT);
        try (Cleanup cleanup = new Cleanup()) {
            cleanup.add(folder.claim());
            listener.requireFree();
            SigningKey key = SigningKey.loadOrCreate(folder);
            UnpackedPayara payara = UnpackedPayara.write(ServerFiles.PAYARA, folder.file("cache/payara"));
            ClassArchive classes = cleanup.add(new ClassArchive(folder.file("cache/classes"), payara.classPath()));
            PrivatePostgres postgres = cleanup.add(new PrivatePostgres(folder));
            postgres.choosePort();
            Map<String, String> shared = sharedSettings(folder, postgres.serviceLogin(DATABASE), key);
            folder.write(
                    "node.env",
                    shared.entrySet().stream()
                            .map(setting -> setting.getKey() + "=" + setting.getValue() + "\n")
                            .collect(Collectors.joining()));

            Map<String, String> settings = new HashMap<>(System.getenv());
            settings.keySet()
                    .removeIf(name ->
                            name.matches("MP_JWT_.*|CRON_JWT_ROLES_CLAIM") || name.equals(Settings.STANDING_CLOCK));
            standing.ifPresent(instant -> settings.put(Settings.STANDING_CLOCK, instant.toString()));
            settings.putAll(shared);
            NodeProcess node = new NodeProcess(listener, settings, folder.file("node"));
            // The owner listens first, since slots that are overdue fire as soon as the node is up.
            DemoOwner owner =
                    demo ? cleanup.add(new DemoOwner(requireNonNull(shared.get("CRON_DEV_CALLBACK_TOKEN")))) : null;
            cleanup.add(node).boot(payara, "@" + ServerFiles.CONFIG.resolve("local.options"), classes.option());
            postgres.start();
            postgres.prepare(DATABASE);
            node.deploy();
            if (owner != null) {
                owner.register(listener.url(), key);
            }
            classes.writeIfMissing(payara.java());
            System.out.printf("""
                    Sentin8 Cron is running at %s (the console; the API is under /v1, described at /openapi)
                    Its data is in %s. Ctrl-C stops it.
                    To sign in, make a token. Paste it into the console, or send it as 'Authorization: Bearer <token>':
                      CRON_DATA_DIR='%s' sentin8-cron token --role cron.platform
                    """, listener.url(), folder.path(), folder.path());
            standing.ifPresent(
                    instant -> System.out.println("Time stands still at " + instant + "; POST /v1/tick moves it on."));
            return node.awaitExit();
        }
    }

    /** What any node needs in order to join this one. */
    private static Map<String, String> sharedSettings(DataFolder folder, DatabaseLogin database, SigningKey key)
            throws IOException {
        Map<String, String> settings = new TreeMap<>(key.trustSettings());
        settings.put("CRON_DB_URL", database.url());
        settings.put("CRON_DB_USER", database.user());
        settings.put("CRON_DB_PASSWORD", database.password());
        settings.put(
                "CRON_DEV_CALLBACK_TOKEN",
                Main.ENVIRONMENT.text("CRON_DEV_CALLBACK_TOKEN").orElse(folder.secret("callback-token")));
        return settings;
    }
}

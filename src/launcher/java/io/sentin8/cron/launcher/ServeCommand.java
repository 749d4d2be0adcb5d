package io.sentin8.cron.launcher;

import io.sentin8.cron.settings.Settings;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "serve", description = "Runs one node against CRON_DB_URL, as CRON_DB_USER with CRON_DB_PASSWORD.")
final class ServeCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException, InterruptedException, GeneralSecurityException {
        Listener listener = Listener.from(
                Main.ENVIRONMENT,
                Main.ENVIRONMENT.text("CRON_HTTP_HOST").orElse("0.0.0.0"),
                ServerKey.from(Main.ENVIRONMENT));
        Map<String, String> settings = new HashMap<>(System.getenv());
        settings.remove(Settings.STANDING_CLOCK);
        try (Cleanup cleanup = new Cleanup()) {
            TemporaryFolder scratch = cleanup.add(new TemporaryFolder("sentin8-cron-"));
            NodeProcess node = cleanup.add(
                    new NodeProcess(listener, settings, scratch.path().resolve("node")));
            node.boot(UnpackedPayara.write(ServerFiles.PAYARA, scratch.path().resolve("payara")));
            node.deploy();
            System.out.println("Sentin8 Cron is running at " + listener.url());
            return node.awaitExit();
        }
    }
}

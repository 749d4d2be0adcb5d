package io.sentin8.cron.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.sentin8.cron.launcher.Cleanup;
import io.sentin8.cron.launcher.Listener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** WildFly on loopback, prepared by the script in {@code server-config}, with the packaged WAR. The profile {@code wildfly} asks for it. */
public final class WildFly {
    private static final String HOME = System.getProperty("wildfly.home");
    private static final Programs PROGRAMS = new Programs();
    private static int managementPort;
    private static Programs.Run server;

    private WildFly() {}

    public static boolean isWanted() {
        return HOME != null;
    }

    static void start(int port) throws IOException {
        PROGRAMS.beforeEach(null);
        new Cleanup().add(() -> PROGRAMS.afterEach(null));
        Path prepared = Path.of(HOME, "modules/io/sentin8");
        if (!Files.exists(prepared)) {
            PROGRAMS.start(
                            Map.of(),
                            "sh",
                            "-c",
                            "cd \"$0\" && \"$1\"/bin/jboss-cli.sh --file=server-config/wildfly/configure.cli",
                            Programs.DISTRIBUTION.toString(),
                            HOME)
                    .exits(0);
        }
        Path base = Files.createDirectories(PROGRAMS.folder().resolve("standalone/deployments"))
                .getParent();
        PathUtils.copyDirectory(Path.of(HOME, "standalone/configuration"), base.resolve("configuration"));
        Files.copy(Path.of("target/sentin8-cron.war"), base.resolve("deployments/sentin8-cron.war"));
        managementPort = Listener.freePort(0);
        Map<String, String> settings = TestDatabase.settings();
        settings.put("LAUNCH_JBOSS_IN_BACKGROUND", "true"); // so that the script passes signals on
        server = PROGRAMS.start(
                settings,
                HOME + "/bin/standalone.sh",
                "-Djboss.server.base.dir=" + base,
                "-Djboss.http.port=" + port,
                "-Djboss.https.port=" + Listener.freePort(0),
                "-Djboss.management.http.port=" + managementPort);
        assertThat(server.prints("WFLYSRV0051").prints(" started ").output()).contains("WFLYSRV0025");
    }

    public static String managementUrl() {
        return "http://127.0.0.1:" + managementPort;
    }

    public static void command(String command) throws IOException {
        PROGRAMS.start(
                        Map.of(),
                        HOME + "/bin/jboss-cli.sh",
                        "--connect",
                        "--controller=127.0.0.1:" + managementPort,
                        "--command=" + command)
                .exits(0);
    }

    /** The name and stack of each thread. */
    public static String threads() throws IOException {
        long java = server.process().children().findFirst().orElseThrow().pid();
        return PROGRAMS.start(Map.of(), Programs.jdk("jcmd"), String.valueOf(java), "Thread.print")
                .exits(0);
    }
}

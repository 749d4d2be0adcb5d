package io.sentin8.cron.testing;

import io.sentin8.cron.launcher.Listener;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.spi.event.container.AfterStart;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Has Arquillian deploy the packaged WAR once, for all the tests, each of which has an environment of its own. */
public final class Deployment implements LoadableExtension {
    static final String PORT = "node.port";

    @Override
    public void register(ExtensionBuilder builder) {
        try {
            System.setProperty(PORT, String.valueOf(Listener.freePort(0)));
            if (WildFly.isWanted()) {
                WildFly.start(Integer.getInteger(PORT));
                return;
            }
            Stream<String> settings = TestDatabase.settings().entrySet().stream()
                    .map(setting -> "-D"
                            + setting.getKey().toLowerCase(Locale.ROOT).replace('_', '.') + "=" + setting.getValue());
            Files.write(
                    Path.of("target/node.options"),
                    Stream.concat(
                                    settings,
                                    Stream.of(
                                            "-XX:TieredStopAtLevel=1",
                                            "-Djava.io.tmpdir=" + TestDatabase.FOLDER.path()))
                            .toList());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        builder.observer(Deployment.class);
    }

    public void deploy(@Observes AfterStart started) throws DeploymentException {
        started.getDeployableContainer()
                .deploy(ShrinkWrap.createFromZipFile(WebArchive.class, new File("target/sentin8-cron.war")));
    }
}

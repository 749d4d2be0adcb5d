package io.sentin8.cron.metrics;

import jakarta.inject.Inject;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Registers the {@link ServerMetrics}, where the server has MicroProfile Metrics and it is switched on. */
@WebListener
public class ServerMetricsStartup implements ServletContextListener {
    private static final Logger LOG = System.getLogger(ServerMetricsStartup.class.getName());

    @Inject
    Metrics metrics;

    /** The API has no way to ask. WildFly lacks its classes, and a Payara that has it off fails the injection. */
    @Override
    public void contextInitialized(ServletContextEvent event) {
        try {
            ServerMetrics.register(metrics);
        } catch (NoClassDefFoundError | RuntimeException absent) {
            LOG.log(Level.DEBUG, "The server has no MicroProfile Metrics, so only the WAR serves them", absent);
        }
    }
}

package io.sentin8.cron.boot;

import jakarta.inject.Inject;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;

/** Stops the node in order. An EJB's own end would be too late: by then Payara loads no more of the WAR's classes. */
@WebListener
public class Shutdown implements ServletContextListener {
    @Inject
    Node node;

    @Override
    public void contextDestroyed(ServletContextEvent event) {
        node.close();
    }
}

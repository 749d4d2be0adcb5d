package io.sentin8.cron.web;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Map;
import org.eclipse.microprofile.auth.LoginConfig;

/** The HTTP API. The server verifies bearer tokens; the services check roles. */
@ApplicationScoped
@ApplicationPath("v1")
@LoginConfig(authMethod = "MP-JWT")
public class Api extends Application {
    /** Jersey would answer OPTIONS with a description of its own, and hold back what a long poll flushes. */
    @Override
    public Map<String, Object> getProperties() {
        return Map.of("jersey.config.server.wadl.disableWadl", true, "jersey.config.server.contentLength.buffer", 0);
    }
}

package io.sentin8.cron.web;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Map;

/** The HTTP API. {@link ApiRequest} has each bearer token verified, and the services check roles. */
@ApplicationScoped
@ApplicationPath("v1")
public class Api extends Application {
    /** Jersey would answer OPTIONS with a description of its own, and hold back what a long poll flushes. */
    @Override
    public Map<String, Object> getProperties() {
        return Map.of("jersey.config.server.wadl.disableWadl", true, "jersey.config.server.contentLength.buffer", 0);
    }
}

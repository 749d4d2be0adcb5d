package io.sentin8.cron.health;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The MicroProfile Health checks. */
@ApplicationScoped
public class Probes {
    @Inject
    NodeHealth nodeHealth;

    @Produces
    @Readiness
    HealthCheck ready() {
        return () -> {
            NodeHealth.Report report = nodeHealth.report();
            HealthCheckResponseBuilder answer = HealthCheckResponse.named("sentin8-cron-ready");
            return (report.isUp() ? answer.up() : answer.down().withData("causes", String.join("; ", report.causes())))
                    .build();
        };
    }

    @Produces
    @Liveness
    HealthCheck live() {
        return () -> HealthCheckResponse.named("sentin8-cron-live")
                .status(!nodeHealth.needsRestart())
                .build();
    }
}

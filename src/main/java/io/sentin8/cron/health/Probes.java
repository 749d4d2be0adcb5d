package io.sentin8.cron.health;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** The MicroProfile Health checks. */
@ApplicationScoped
public class Probes {
    @Inject
    Vitals vitals;

    @Produces
    @Readiness
    HealthCheck ready() {
        return () -> HealthCheckResponse.named("sentin8-cron-ready")
                .status(vitals.report().isUp())
                .build();
    }

    /** A restart helps only if the ticker is stuck while the database answers. */
    @Produces
    @Liveness
    HealthCheck live() {
        return () -> {
            Vitals.Report report = vitals.report();
            return HealthCheckResponse.named("sentin8-cron-live")
                    .status(report.tickerIsWell() || !report.databaseAnswers())
                    .build();
        };
    }
}

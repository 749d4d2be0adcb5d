package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.health.EnvironmentCounts;
import io.sentin8.cron.health.NodeHealth;
import io.sentin8.cron.insight.Activity;
import io.sentin8.cron.insight.Trouble;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Duration;
import java.util.Map;

@Named
@RequestScoped
public class OverviewPage implements ConsolePage<OverviewPage.View> {
    /** How the node and the environment stand. */
    public record View(
            NodeHealth.Report health,
            EnvironmentCounts.Summary counts,
            Trouble.Report trouble,
            Chart chart,
            Page<Schedule> coming) {}

    @Inject
    NodeHealth nodeHealth;

    @Inject
    EnvironmentCounts environmentCounts;

    @Inject
    Activity activity;

    @Inject
    Trouble trouble;

    @Inject
    Catalogue catalogue;

    @Override
    public View load(PageRequest request) {
        Access access = request.access();
        boolean day = request.getAddress().get("range").equals("day");
        return new View(
                nodeHealth.report(),
                environmentCounts.of(access),
                trouble.of(access),
                Chart.of(activity.recent(access, Duration.ofMinutes(day ? 30 : 1), day ? 48 : 60)),
                catalogue.list(access, Fields.ofForm(Map.of("sort", "next_run_at", "limit", "6"))));
    }
}

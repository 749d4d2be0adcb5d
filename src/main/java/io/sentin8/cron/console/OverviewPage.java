package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.health.EnvironmentCounts;
import io.sentin8.cron.health.NodeHealth;
import io.sentin8.cron.insight.Activity;
import io.sentin8.cron.insight.Trouble;
import io.sentin8.cron.tenant.Access;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Duration;
import java.util.Map;

@Named
@RequestScoped
public class OverviewPage implements ConsolePage {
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
    public Map<String, Object> load(PageRequest pageRequest) {
        Access access = pageRequest.access();
        boolean day = pageRequest.parameter("range").equals("day");
        return Map.of(
                "health", Shown.of(nodeHealth.report().view().putAll(environmentCounts.of(access))),
                "trouble", Shown.of(trouble.of(access)),
                "chart", Chart.of(activity.recent(access, Duration.ofMinutes(day ? 30 : 1), day ? 48 : 60)),
                "coming", Shown.items(catalogue.list(access, Shown.query(Map.of("sort", "next_run_at", "limit", 6)))));
    }
}

package io.sentin8.cron.console;

import io.sentin8.cron.health.Census;
import io.sentin8.cron.health.Vitals;
import io.sentin8.cron.insight.Activity;
import io.sentin8.cron.insight.Trouble;
import io.sentin8.cron.schedule.Catalogue;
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
    Vitals vitals;

    @Inject
    Census census;

    @Inject
    Activity activity;

    @Inject
    Trouble trouble;

    @Inject
    Catalogue catalogue;

    @Override
    public Map<String, Object> load(Visit visit) {
        Access access = visit.access();
        boolean day = visit.parameter("range").equals("day");
        return Map.of(
                "health", Shown.of(vitals.report().view().putAll(census.of(access))),
                "trouble", Shown.of(trouble.of(access)),
                "chart", Chart.of(activity.recent(access, Duration.ofMinutes(day ? 30 : 1), day ? 48 : 60)),
                "coming", Shown.items(catalogue.list(access, Shown.query(Map.of("sort", "next_run_at", "limit", 6)))));
    }
}

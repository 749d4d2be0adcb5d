package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.fleet.Explain;
import io.sentin8.cron.job.History;
import io.sentin8.cron.lifecycle.Preview;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;

@Named
@RequestScoped
public class SchedulePage implements ConsolePage {
    @Inject
    Catalogue catalogue;

    @Inject
    History history;

    @Inject
    Journal journal;

    @Inject
    Preview preview;

    @Inject
    Explain explain;

    @Inject
    BulkActions bulk;

    @Override
    public Map<String, Object> load(PageRequest pageRequest) {
        Access access = pageRequest.access();
        Schedule schedule = catalogue.get(access, pageRequest.id());
        Map<String, Object> data = Shown.page(
                history.list(access, pageRequest.filters(Map.of("schedule_id", schedule.id(), "limit", 20))));
        data.put("schedule", Shown.of(schedule));
        data.put("preview", Shown.of(preview.coming(schedule)));
        if (!pageRequest.parameter("at").isEmpty()) {
            data.put(
                    "explained",
                    Shown.orRefusal(() -> Shown.of(
                            explain.explain(access, schedule.id(), Shown.query(pageRequest.given(List.of("at")))))));
        }
        if (!pageRequest.given(List.of("from", "to")).isEmpty()) {
            data.put("skipped", Shown.orRefusal(() -> bulk.backfill(true)));
        }
        if (pageRequest.isAdmin()) {
            data.put(
                    "audit",
                    Shown.items(journal.read(access, Shown.query(Map.of("schedule_id", schedule.id(), "limit", 10)))));
        }
        return data;
    }
}

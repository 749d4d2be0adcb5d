package io.sentin8.cron.console;

import io.sentin8.cron.event.Journal;
import io.sentin8.cron.job.History;
import io.sentin8.cron.schedule.Catalogue;
import io.sentin8.cron.schedule.Preview;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.slot.Explain;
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
    public Map<String, Object> load(Visit visit) {
        Access access = visit.access();
        Schedule schedule = catalogue.get(access, visit.id());
        Map<String, Object> data =
                Shown.page(history.list(access, visit.filters(Map.of("schedule_id", schedule.id(), "limit", 20))));
        data.put("schedule", Shown.of(schedule));
        data.put("preview", Shown.of(preview.coming(schedule)));
        if (!visit.parameter("at").isEmpty()) {
            data.put(
                    "explained",
                    Shown.orRefusal(() ->
                            Shown.of(explain.explain(access, schedule.id(), Shown.query(visit.given(List.of("at")))))));
        }
        if (!visit.given(List.of("from", "to")).isEmpty()) {
            data.put("skipped", Shown.orRefusal(() -> bulk.backfill(true)));
        }
        if (visit.isAdmin()) {
            data.put(
                    "audit",
                    Shown.items(journal.read(access, Shown.query(Map.of("schedule_id", schedule.id(), "limit", 10)))));
        }
        return data;
    }
}

package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.job.History;
import io.sentin8.cron.schedule.Schedule;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.UUID;

@Named
@RequestScoped
public class SchedulesPage implements ConsolePage<SchedulesPage.View> {
    /** The schedules, and by their ids how their last jobs stand. */
    public record View(Page<Schedule> page, Map<UUID, List<History.Brief>> recent) {}

    @Inject
    Catalogue catalogue;

    @Inject
    History history;

    @Override
    public View load(PageRequest request) {
        Page<Schedule> page = catalogue.list(request.access(), request.page(filters()));
        return new View(
                page,
                history.latest(
                        request.access(),
                        page.items().stream().map(Schedule::id).toList()));
    }

    @Override
    public List<Filter> filters() {
        return Catalogue.FILTERS;
    }
}

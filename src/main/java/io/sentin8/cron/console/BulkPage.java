package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.ScheduleFilter;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.fleet.BulkPause;
import io.sentin8.cron.tenant.Role;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;

/** Shows what a pause or a resume by filter would do. */
@Named
@RequestScoped
public class BulkPage implements ConsolePage<BulkPage.View> {
    /** The two dry runs. */
    public record View(Asked<BulkPause.Result> pause, Asked<BulkPause.Result> resume) {}

    @Inject
    BulkActions bulk;

    @Override
    public View load(PageRequest request) {
        request.access().as(Role.ADMIN);
        boolean onlyPaused =
                !request.getAddress().get(ScheduleFilter.PAUSE_REASON).isEmpty();
        return new View(
                onlyPaused ? Asked.nothing() : Asked.of(filters(), bulk::wouldPause),
                Asked.of(filters(), bulk::wouldResume));
    }

    @Override
    public List<Filter> filters() {
        return ScheduleFilter.FILTERS;
    }
}

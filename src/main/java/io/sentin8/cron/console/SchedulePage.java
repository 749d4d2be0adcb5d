package io.sentin8.cron.console;

import io.sentin8.cron.catalogue.Catalogue;
import io.sentin8.cron.db.Page;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.event.JournalEntry;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.filter.ScheduleSelector;
import io.sentin8.cron.fleet.Backfill;
import io.sentin8.cron.fleet.Explain;
import io.sentin8.cron.form.Times;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.Job;
import io.sentin8.cron.json.Fields;
import io.sentin8.cron.lifecycle.Preview;
import io.sentin8.cron.schedule.Schedule;
import io.sentin8.cron.tenant.Access;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Named
@RequestScoped
public class SchedulePage implements ConsolePage<SchedulePage.View> {
    /** Only an admin is shown the changes. */
    public record View(
            Schedule schedule,
            Preview.Fires coming,
            Page<Job> history,
            Asked<Explain.Answer> explained,
            Asked<Backfill.Result> skipped,
            @Nullable Page<JournalEntry> changes) {}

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

    @Inject
    Times times;

    @Override
    public View load(PageRequest request) {
        Access access = request.access();
        Schedule schedule = catalogue.get(access, request.id());
        Map<String, String> own = Map.of(ScheduleSelector.ID, schedule.id().toString());
        return new View(
                schedule,
                preview.coming(schedule),
                history.list(access, request.page(own, 20)),
                request.given(Explain.FILTERS).isEmpty()
                        ? Asked.nothing()
                        : Asked.of(Explain.FILTERS, () -> explain(request)),
                request.given(Backfill.FILTERS).isEmpty()
                        ? Asked.nothing()
                        : Asked.of(Backfill.FILTERS, bulk::wouldBackfill),
                request.isAdmin()
                        ? journal.read(
                                access,
                                Fields.ofForm(Map.of(
                                        ScheduleSelector.ID, schedule.id().toString(), "limit", "10")))
                        : null);
    }

    @Override
    public List<Filter> filters() {
        return Stream.concat(Explain.FILTERS.stream(), Backfill.FILTERS.stream())
                .toList();
    }

    private Explain.Answer explain(PageRequest request) {
        Map<String, String> question = request.given(Explain.FILTERS);
        question.put("timezone", times.zone());
        return explain.explain(request.access(), request.id(), Fields.ofForm(question));
    }

    public List<Filter> explainFilters() {
        return Explain.FILTERS;
    }

    public List<Filter> backfillFilters() {
        return Backfill.FILTERS;
    }
}

package io.sentin8.cron.console;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.event.Journal;
import io.sentin8.cron.event.JournalEntry;
import io.sentin8.cron.filter.Filter;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;

@Named
@RequestScoped
public class AuditPage implements ConsolePage<Page<JournalEntry>> {

    @Inject
    Journal journal;

    @Override
    public Page<JournalEntry> load(PageRequest request) {
        return journal.read(request.access(), request.page(filters()));
    }

    @Override
    public List<Filter> filters() {
        return Journal.FILTERS;
    }
}

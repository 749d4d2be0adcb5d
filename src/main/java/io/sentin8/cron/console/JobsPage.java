package io.sentin8.cron.console;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.job.History;
import io.sentin8.cron.job.Job;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;

@Named
@RequestScoped
public class JobsPage implements ConsolePage<Page<Job>> {

    @Inject
    History history;

    @Override
    public Page<Job> load(PageRequest request) {
        return history.list(request.access(), request.page(filters()));
    }

    @Override
    public List<Filter> filters() {
        return History.FILTERS;
    }
}

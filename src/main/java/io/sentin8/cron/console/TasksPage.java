package io.sentin8.cron.console;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.deadletter.LetterTask;
import io.sentin8.cron.deadletter.LetterTasks;
import io.sentin8.cron.filter.Filter;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;

@Named
@RequestScoped
public class TasksPage implements ConsolePage<TasksPage.View> {
    /** The tasks so far, and what a new one would take. */
    public record View(Page<LetterTask> tasks, Asked<LetterTasks.DryRun> matching) {}

    @Inject
    LetterTasks tasks;

    @Inject
    BulkActions bulk;

    @Override
    public View load(PageRequest request) {
        return new View(
                tasks.list(request.access(), request.page(List.of())),
                request.isAdmin() ? Asked.of(filters(), bulk::wouldTake) : Asked.nothing());
    }

    @Override
    public List<Filter> filters() {
        return LetterTasks.FILTERS;
    }
}

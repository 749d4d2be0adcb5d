package io.sentin8.cron.console;

import io.sentin8.cron.db.Page;
import io.sentin8.cron.db.Top;
import io.sentin8.cron.deadletter.DeadLetters;
import io.sentin8.cron.deadletter.LetterFilter;
import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.job.DeadLetter;
import io.sentin8.cron.json.Fields;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;

@Named
@RequestScoped
public class DeadLettersPage implements ConsolePage<DeadLettersPage.View> {
    /** The letters that match, in groups and one by one. */
    public record View(Top<DeadLetters.Group> groups, Page<DeadLetter> letters) {}

    @Inject
    DeadLetters deadLetters;

    @Override
    public View load(PageRequest request) {
        return new View(
                deadLetters.groups(request.access(), Fields.ofForm(request.given(filters()))),
                deadLetters.list(request.access(), request.page(filters())));
    }

    @Override
    public List<Filter> filters() {
        return LetterFilter.FILTERS;
    }
}

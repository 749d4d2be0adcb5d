package io.sentin8.cron.console;

import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.form.FilterEntry;
import io.sentin8.cron.form.Input;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.stream.Collectors;

/** The form above a list, which turns what is typed into an address. */
@Named
@RequestScoped
public class FilterForm {

    @Inject
    PageRequest pageRequest;

    @Inject
    FilterEntry filterEntry;

    public List<Input> first(List<Filter> filters) {
        return filters.stream().filter(filter -> !filter.rare()).map(Input::of).toList();
    }

    /** They are folded away until one of them is set. */
    public List<Input> further(List<Filter> filters) {
        return filters.stream().filter(Filter::rare).map(Input::of).toList();
    }

    public boolean usesFurther(List<Filter> filters) {
        return isSet(filters.stream().filter(Filter::rare).toList());
    }

    public boolean isSet(List<Filter> filters) {
        return !pageRequest.given(filters).isEmpty();
    }

    /** Goes to a page with the filters as they are typed. Taking in a whole environment must be asked for anew. */
    public void submit(List<Filter> filters, String page) {
        Address here = pageRequest.getAddress();
        filterEntry
                .read(filters.stream().map(Input::of).toList(), here.parameters())
                .ifPresent(values -> pageRequest.redirect(
                        here.on(page).with(BulkActions.ALL, "").withAll(values)));
    }

    public Address cleared(List<Filter> filters) {
        Address here = pageRequest.getAddress();
        return here.on(here.page())
                .with(BulkActions.ALL, "")
                .withAll(filters.stream().collect(Collectors.toMap(Filter::name, any -> "")));
    }
}

package io.sentin8.cron.console;

import io.sentin8.cron.filter.Filter;
import io.sentin8.cron.form.Input;
import io.sentin8.cron.form.Refusal;
import io.sentin8.cron.problem.Problem;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The answer to a question within a page. If the question is refused, the page stays, and says why. */
public record Asked<T>(@Nullable T answer, @Nullable Refusal refusal) {
    static <T> Asked<T> nothing() {
        return new Asked<>(null, null);
    }

    static <T> Asked<T> of(List<Filter> filters, Supplier<T> question) {
        try {
            return new Asked<>(question.get(), null);
        } catch (Problem refused) {
            return new Asked<>(
                    null, new Refusal(refused, filters.stream().map(Input::of).toList()));
        }
    }
}

package io.sentin8.cron.db;

import java.util.List;
import java.util.function.Function;

/** A statement that writes one row for each item of a list. */
public record BatchStatement<T>(String sql, Function<List<T>, Object[]> arguments) {
    /** Fails the transaction unless every item took effect, which is how a statement's guard is enforced. */
    public void run(Session session, List<T> items) {
        int changed = items.isEmpty() ? 0 : session.execute(sql, arguments.apply(items));
        if (changed != items.size()) {
            throw new IllegalStateException(
                    "Only " + changed + " of " + items.size() + " rows met the guard of: " + sql);
        }
    }
}

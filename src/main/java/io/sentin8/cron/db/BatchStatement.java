package io.sentin8.cron.db;

import java.util.List;
import java.util.function.Function;

/** A statement that writes one row for each item of a list. */
public record BatchStatement<T>(String sql, Function<List<T>, List<Object>> arguments) {
    /** Fails the transaction unless every item took effect, which is how a statement's guard is enforced. */
    public void run(Session session, List<T> items) {
        int count = items.size();
        if (count > 0) {
            session.defer(
                    sql,
                    changed -> requireAll(changed, count),
                    arguments.apply(items).toArray());
        }
    }

    private void requireAll(int changed, int items) {
        if (changed != items) {
            throw new IllegalStateException("Only " + changed + " of " + items + " rows met the guard of: " + sql);
        }
    }
}

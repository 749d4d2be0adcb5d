package io.sentin8.cron.background;

import java.util.Collection;
import java.util.function.Consumer;

/** Background work for many environments, in which the failure of one keeps no other from its turn. */
public final class Independently {
    private Independently() {}

    /** Throws the first failure, once all items have had their turn. */
    public static <T> void forEach(Collection<T> items, Consumer<T> work) {
        RuntimeException first = null;
        for (T item : items) {
            try {
                work.accept(item);
            } catch (RuntimeException failure) {
                first = first == null ? failure : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}

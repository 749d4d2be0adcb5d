package io.sentin8.cron.console;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import org.jspecify.annotations.Nullable;

/** Leads through a list. A cursor only leads on, so the node remembers from which page each one was reached. */
@Named
@ApplicationScoped
public class Pager {
    private static final int CHARACTERS_KEPT = 4_000_000;

    private final Cache<String, String> cursorBefore = Caffeine.newBuilder()
            .maximumWeight(CHARACTERS_KEPT)
            .weigher((String address, String cursor) -> address.length() + cursor.length())
            .build();

    public Address next(Address here, String cursor) {
        Address next = here.with(Address.CURSOR, cursor);
        cursorBefore.put(next.toString(), here.get(Address.CURSOR));
        return next;
    }

    /** Null on the first page, and on one that was reached through another node. */
    public @Nullable Address previous(Address here) {
        String cursor = cursorBefore.getIfPresent(here.toString());
        return cursor == null ? null : here.with(Address.CURSOR, cursor);
    }
}

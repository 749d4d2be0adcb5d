package io.sentin8.cron.tenant;

import io.sentin8.cron.json.Words;

/** What a {@link Grant} allows. From reader to platform, each role includes those before it. */
public enum Role {
    READ,
    WRITE,
    ADMIN,
    PLATFORM,
    WORKER;

    public String claim() {
        return "cron." + Words.of(this);
    }

    boolean includes(Role needed) {
        return this == needed || (this != WORKER && compareTo(needed) > 0);
    }
}

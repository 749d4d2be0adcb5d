package io.sentin8.cron.settings;

import org.jspecify.annotations.Nullable;

/** Why a node, or a command of the launcher, will not go on. The message is the whole report. */
public final class StartupRefusal extends RuntimeException {
    public StartupRefusal(String message) {
        this(message, null);
    }

    public StartupRefusal(String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
    }
}

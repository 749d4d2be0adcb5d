package io.sentin8.cron.identity;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Where callbacks' bearers come from. No method waits. */
public sealed interface BearerSource extends AutoCloseable permits FixedBearer, IssuedBearers {
    /** How the token service answered last. */
    enum Status {
        NOT_CONFIGURED,
        UP,
        DOWN,
        REFUSING
    }

    Bearer bearerFor(Audience audience);

    /** A fresh bearer in place of one that an owner has rejected, if this source has others. */
    Optional<CompletableFuture<Bearer>> replace(Audience audience, Bearer.Token rejected);

    /** Whether a bearer that jobs wait for has been asked for, and the issuer has not answered yet. */
    boolean isFetching();

    /** The listener hears when a request for a bearer has ended. */
    void onArrival(Runnable listener);

    Status status();

    @Override
    void close();
}

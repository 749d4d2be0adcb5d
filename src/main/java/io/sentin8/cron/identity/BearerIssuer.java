package io.sentin8.cron.identity;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Makes bearers for callbacks. Its methods may wait, so {@link IssuedBearers} calls them in the background. */
sealed interface BearerIssuer permits TokenService, OwnIssuer {
    /** The life is that of a token, and otherwise how long the answer stands. */
    record Answer(Bearer bearer, Duration life) {}

    /** Does what can be done ahead of the first job. Answers whether that is done. */
    boolean prepare();

    /** In place of a bearer that an owner has rejected, if one has. */
    Answer fetch(Audience audience, Bearer.@Nullable Token rejected);

    /** Changes when the bearers that are out should be replaced. */
    Object generation();

    BearerSource.Status status();
}

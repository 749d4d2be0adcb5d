package io.sentin8.cron.bench;

import java.time.Instant;

/** A scheduler under test, in a process and a database of its own. */
sealed interface Contender permits Product, PeerProcess {
    /** The limit of calls in flight, for all alike. */
    int IN_FLIGHT = 100;

    String name();

    String database();

    /** The first instant, at or after the given one, at which the load can come due. */
    Instant firstDue(Load load, Instant earliest);

    void register(Load load);

    /** A query that answers whether any of the load's calls is still unrecorded. */
    String unrecorded(Load load);

    /** Stops firing the load, and stays out of the way until the next. */
    void rest();
}

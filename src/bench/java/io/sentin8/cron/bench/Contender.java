package io.sentin8.cron.bench;

import java.time.Instant;

/** A scheduler under test, in a process and a database server of its own. */
sealed interface Contender permits Product, PeerProcess {
    /** The limit of calls in flight, for all alike. */
    int IN_FLIGHT = 100;

    String name();

    ProcessHandle node();

    Database database();

    /** The first instant, at or after the given one, at which the load can come due. */
    Instant firstDue(Load load, Instant earliest);

    void register(Load load);

    /** Whether the database has the result of every call that was made for the load's counted slots. */
    boolean hasRecorded(Load load);

    /** Stops firing the load, and stays out of the way until the next. */
    void rest(Load load);

    default ProcessorTime processorTime() {
        return new ProcessorTime(ProcessorTime.secondsOf(node()), database().processorSeconds());
    }
}

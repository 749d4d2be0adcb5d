package io.sentin8.cron.bench;

import io.sentin8.cron.launcher.Cleanup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Starts contenders, and times their loads at the one receiver that they share. */
final class Track {
    private static final Duration GIVE_UP = Duration.ofMinutes(1);

    /** A load that was fired, and what it took from its start until its last result was in the database. */
    record Lap(Tally tally, double secondsToRecord, ProcessorTime processorTime) {}

    final Cleanup cleanup;
    final Receiver receiver;

    private final Map<Contender, LeadTime> leadTimes = new HashMap<>();

    Track(Cleanup cleanup) throws IOException {
        this.cleanup = cleanup;
        receiver = cleanup.add(new Receiver());
    }

    /** A new node on a new database, with these settings beside the defaults. */
    Product product(Distribution distribution, Map<String, String> settings) {
        return product(distribution, settings, "serve");
    }

    Product product(Distribution distribution, Map<String, String> settings, String... command) {
        try {
            return cleanup.add(
                    new Product(distribution, cleanup.add(new Database()), receiver.url(), settings, command));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Contender peer(Peer.Kind kind) {
        try {
            return cleanup.add(new PeerProcess(kind, cleanup.add(new Database()), receiver.url()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Lap run(Contender contender, Load shape) {
        return finish(contender, start(contender, shape));
    }

    /** Registers the load and lets the database settle, ahead of the due time. If that takes too long, it starts over. */
    Tally start(Contender contender, Load shape) {
        Duration lead = leadTime(contender).before(shape);
        Tally tally = register(contender, shape, lead);
        if (isAhead(tally.load())) {
            return tally;
        }
        System.out.println("Registering took too long for " + contender.name() + "; starting over");
        if (!shape.repeats()) {
            sleepUntil(tally.load().lastDue().plusSeconds(1));
            waitUntil(Instant.now().plus(GIVE_UP), () -> contender.hasRecorded(tally.load()));
        }
        contender.rest(tally.load());
        return start(contender, shape);
    }

    /** The load comes due once the lead has passed. */
    Tally register(Contender contender, Load shape, Duration lead) {
        Instant began = Instant.now();
        Tally tally = receiver.expect(shape.startingAt(contender.firstDue(shape, began.plus(lead))));
        contender.register(tally.load());
        double registering = secondsSince(began);
        contender.database().settle();
        leadTime(contender).learn(shape, registering, secondsSince(began) - registering);
        return tally;
    }

    private LeadTime leadTime(Contender contender) {
        return leadTimes.computeIfAbsent(contender, absent -> new LeadTime());
    }

    static void requireAhead(Load load) {
        if (!isAhead(load)) {
            throw new IllegalStateException("The load came due while it was being registered");
        }
    }

    private static boolean isAhead(Load load) {
        return Instant.now().plusMillis(300).isBefore(load.due(0));
    }

    Lap finish(Contender contender, Tally tally) {
        Load load = tally.load();
        sleepUntilJustBefore(load.due(0));
        ProcessorTime before = contender.processorTime();
        Instant limit = load.lastDue().plus(GIVE_UP);
        waitUntil(limit, () -> tally.lost() == 0);
        waitUntil(limit, () -> contender.hasRecorded(load));
        Lap lap = new Lap(
                tally, secondsSince(tally.start()), contender.processorTime().since(before));
        contender.rest(load);
        check(contender, tally);
        return lap;
    }

    /** A lost, early or repeated call of the product's fails the run. */
    static void check(Contender contender, Tally tally) {
        if (contender instanceof Product && tally.lost() + tally.early() + tally.repeated() > 0) {
            throw new IllegalStateException("%s lost %d calls, made %d early and repeated %d"
                    .formatted(contender.name(), tally.lost(), tally.early(), tally.repeated()));
        }
    }

    /** What the node and its database use over so long. */
    static double percentOfACore(Contender contender, Duration length) {
        ProcessorTime before = contender.processorTime();
        sleepUntil(Instant.now().plus(length));
        return 100 * contender.processorTime().since(before).sum() / length.toSeconds();
    }

    static void waitUntil(Instant limit, BooleanSupplier done) {
        while (!done.getAsBoolean() && Instant.now().isBefore(limit)) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(25));
        }
    }

    static void sleepUntil(Instant time) {
        waitUntil(time, () -> false);
    }

    /** Leaves time to take a reading before the work that is due begins. */
    static void sleepUntilJustBefore(Instant due) {
        sleepUntil(due.minusMillis(150));
    }

    static double secondsSince(Instant start) {
        return start.until(Instant.now(), ChronoUnit.MICROS) / 1e6;
    }
}

package io.sentin8.cron.bench;

import static io.sentin8.cron.bench.Sizes.PERIOD;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** How fast a node removes old jobs and their events while it fires. */
final class RetentionPace {
    private static final int OLD_JOBS = Integer.getInteger("old", 300_000);
    private static final int RATE = Integer.getInteger("firing", 4_000);
    private static final int TICKS = 30;

    /** Up to five minutes pass before the node's timer starts a sweep. */
    private static final Duration LONGEST = Duration.ofMinutes(12);

    /** A session reports what it has deleted within ten seconds. */
    private static final Duration QUIET = Duration.ofSeconds(12);

    /** Fewer rows in a second are the node's everyday upkeep. */
    private static final int SWEEPING = 100;

    private record Reading(Instant time, double jobs, double rows) {
        static Reading of(Database database) {
            return new Reading(Instant.now(), HistoryTables.deletedJobs(database), HistoryTables.deletedRows(database));
        }
    }

    private final Track track;
    private final Report report;

    RetentionPace(Track track, Report report) {
        this.track = track;
        this.report = report;
    }

    void run() throws IOException {
        Instant past = Instant.now().minus(Duration.ofDays(2));
        try (Product product = track.product(
                Distribution.CURRENT, Map.of("CRON_RETENTION_DAYS", "1"), "local", "--clock", past.toString())) {
            fireInThePast(product, past);
            product.restart("serve");
            Tally tally = track.start(product, Load.atRate(RATE, LONGEST));
            Track.sleepUntil(tally.load().due(0));
            timeSweep(product.database(), tally);
        }
    }

    /** The product writes the old rows itself, on a clock that is moved by hand, so they are just what it would store. */
    private void fireInThePast(Product product, Instant past) {
        Load shape = Load.repeating(OLD_JOBS / TICKS, PERIOD, PERIOD.multipliedBy(TICKS));
        Tally tally = track.receiver.expect(shape.startingAt(product.firstDue(shape, past)));
        product.register(tally.load());
        for (int tick = 0; tick < TICKS; tick++) {
            int fired = tick + 1;
            Track.waitUntil(Instant.now().plusSeconds(60), () -> {
                product.tick(tally.load().endOf(fired - 1));
                return tally.lostInFirst(fired) == 0 && product.hasRecorded(tally.load());
            });
        }
        Track.check(product, tally);
        product.rest(tally.load());
    }

    private void timeSweep(Database database, Tally tally) {
        Reading first = null;
        Reading previous = Reading.of(database);
        Reading last = previous;
        while (Instant.now()
                .isBefore(first == null ? tally.load().lastDue() : last.time().plus(QUIET))) {
            Track.sleepUntil(previous.time().plusSeconds(1));
            Reading reading = Reading.of(database);
            if (reading.rows() - previous.rows() >= SWEEPING
                    && reading.time().isBefore(tally.load().lastDue())) {
                first = first == null ? previous : first;
                last = reading;
            }
            previous = reading;
        }
        if (first == null) {
            throw new IllegalStateException("No sweep ran while the load was firing");
        }
        double seconds = Duration.between(first.time(), last.time()).toMillis() / 1e3;
        double jobs = last.jobs() - first.jobs();
        int skipped = tally.lostInFirst(periodsUntil(last, tally) + 1) - tally.lostInFirst(periodsUntil(first, tally));
        String row = "While firing " + Report.number(RATE) + " a second";
        report.add("Retention", row, "Jobs removed", jobs);
        report.add("Retention", row, "Events removed", last.rows() - first.rows() - jobs);
        report.add("Retention", row, "Jobs a second, with their events", jobs / seconds);
        report.add("Retention", row, "Slots skipped meanwhile", skipped);
    }

    private static int periodsUntil(Reading reading, Tally tally) {
        return (int) Duration.between(tally.load().due(0), reading.time()).dividedBy(PERIOD);
    }
}

package io.sentin8.cron.bench;

import static io.sentin8.cron.bench.Sizes.PERIOD;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** Firing while a backup holds a snapshot, so that vacuum can remove no dead row. */
final class HeldSnapshot {
    private static final int RATE = Integer.getInteger("firing", 1_000);
    private static final Duration LENGTH = Duration.ofSeconds(Integer.getInteger("snapshot", 600));
    private static final int HELD_PERIODS = (int) LENGTH.dividedBy(PERIOD);
    private static final int STRETCH_PERIODS = Math.max(1, HELD_PERIODS / 10);

    private static final String TABLES =
            "select string_agg(format('cron.%I', tablename), ', ') from pg_tables where schemaname = 'cron'";

    /** The database's processor time for a fire, in µs. */
    private record Cost(double server, double sessions) {}

    private final Track track;
    private final Report report;
    private final Product product;

    HeldSnapshot(Track track, Report report, Product product) {
        this.track = track;
        this.report = report;
        this.product = product;
    }

    /** One stretch settles the load, the next is measured, and then the snapshot is taken. */
    void run() throws IOException, SQLException {
        int taken = 2 * STRETCH_PERIODS;
        int released = taken + HELD_PERIODS;
        Tally tally = track.start(product, Load.atRate(RATE, PERIOD.multipliedBy(released)));
        Cost before = costOfAFire(tally, taken);
        Cost last;
        try (Connection backup = product.database().connect();
                Statement statement = backup.createStatement()) {
            // As pg_dump begins.
            statement.execute("begin isolation level repeatable read, read only");
            statement.execute("lock table " + product.database().sql(TABLES) + " in access share mode");
            statement.execute("select 1");
            last = costOfAFire(tally, released);
            statement.execute("commit"); // fails if the session was ended meanwhile
        }
        Track.waitUntil(tally.load().endOf(released + 1), () -> tally.lost() == 0);
        product.rest(tally.load());

        String work = "A snapshot held for " + LENGTH.toSeconds() + " s";
        String row = Report.number(RATE) + " fires a second";
        report.add(work, row, "Slots skipped", tally.lost());
        report(work, "Before", before);
        report(work, "In the last tenth", last);
    }

    private void report(String work, String row, Cost cost) {
        report.add(work, row, "Database, µs for a fire", cost.server());
        report.add(work, row, "Without its upkeep, µs", cost.sessions());
    }

    /** Over the stretch that ends with this period. */
    private Cost costOfAFire(Tally tally, int lastPeriod) {
        Track.sleepUntilJustBefore(tally.load().endOf(lastPeriod - STRETCH_PERIODS));
        double seconds = product.database().processorSeconds();
        double sessions = product.database().sessionSeconds();
        int arrived = tally.arrived();
        Track.sleepUntilJustBefore(tally.load().endOf(lastPeriod));
        double each = 1e6 / (tally.arrived() - arrived);
        return new Cost(
                each * (product.database().processorSeconds() - seconds),
                each * (product.database().sessionSeconds() - sessions));
    }
}

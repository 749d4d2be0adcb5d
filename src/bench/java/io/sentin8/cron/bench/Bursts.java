package io.sentin8.cron.bench;

import java.util.List;

/** Recurring schedules that are all due at one instant: how fast they fire, and what a fire costs the product. */
final class Bursts {
    static final String WORK = "Burst";
    static final String RATE = "Calls a second";
    static final String RECORDED = "Seconds until recorded";

    /** Bursts are quick and vary much, so the short form keeps their rounds. */
    private static final int ROUNDS = Integer.getInteger("rounds", 3);

    private final Track track;
    private final Report report;

    Bursts(Track track, Report report) {
        this.track = track;
        this.report = report;
    }

    /** Quartz would take a minute over a whole burst, at the same rate. */
    static int size(Contender contender) {
        return contender.name().equals(Peer.Kind.QUARTZ.title) ? Sizes.BURST / 5 : Sizes.BURST;
    }

    void run(Field field) {
        List<Contender> contenders = field.withBaseline(Peer.Kind.DB_SCHEDULER, Peer.Kind.JOBRUNR, Peer.Kind.QUARTZ);
        for (int round = 0; round < ROUNDS; round++) {
            contenders.forEach(contender -> fire(contender, contender.name()));
        }
    }

    void fire(Contender contender, String row) {
        int size = size(contender);
        Tally tally = track.start(contender, Load.burst(size, 1));
        double bytesBefore = contender instanceof Product ? HistoryTables.bytes(contender.database()) : 0;
        Track.Lap lap = track.finish(contender, tally);
        report.add(WORK, row, "Schedules", size);
        report.add(WORK, row, RATE, tally.perSecond());
        report.add(WORK, row, RECORDED, lap.secondsToRecord());
        tally.reportFaults(report, WORK, row);
        if (contender instanceof Product) {
            lap.processorTime().reportForEach(size, report, "Processor time for a fire, in a burst", row);
            report.add(
                    "Stored for a fire",
                    row,
                    "Bytes",
                    (HistoryTables.bytes(contender.database()) - bytesBefore) / size);
        }
    }
}

package io.sentin8.cron.bench;

import io.sentin8.cron.json.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The work that the product and its peers do side by side. They take turns, round after round. */
final class Races {
    static final String BURST = "Burst";
    static final String STEADY = "Steady";
    static final String RATE = "Calls a second";
    static final String P99 = "p99 lateness, ms";

    static final int ROUNDS = Integer.getInteger("rounds", 3);
    static final int BURST_SIZE = Integer.getInteger("burst", 20_000);
    static final Load STEADY_LOAD = Load.steady(Integer.getInteger("steady", 500), 8);

    private static final String RECORDED = "Seconds until recorded";
    private static final Duration PERIOD = Duration.ofSeconds(5);

    private final Track track;
    private final Report report;
    private final Map<Contender, Double> warmRate = new HashMap<>();

    Races(Track track, Report report) {
        this.track = track;
        this.report = report;
    }

    /** The product, and those of the peers that the property {@code peers} does not leave out. */
    List<Contender> field(Peer.Kind... kinds) {
        Stream<Peer.Kind> wanted =
                Stream.of(kinds).filter(kind -> Words.of(kind).matches(System.getProperty("peers", ".*")));
        List<Contender> field =
                Stream.concat(Stream.of(track.product), wanted.map(track::peer)).toList();
        field.forEach(this::warmUp);
        return field;
    }

    /** Quartz would take a minute over a whole burst, at the same rate. */
    private static int burstSize(Contender contender) {
        return contender.name().equals(Peer.Kind.QUARTZ.title) ? BURST_SIZE / 5 : BURST_SIZE;
    }

    /** Fires bursts for 25 seconds of work, or 150,000 calls, and on until two in a row beat the best by 5% at most. */
    void warmUp(Contender contender) {
        double seconds = 0;
        int calls = 0;
        int flat = 0;
        boolean rising = !warmRate.containsKey(contender);
        while (rising) {
            double best = warmRate.getOrDefault(contender, 0.0);
            int count = calls == 0 ? burstSize(contender) / 4 : burstSize(contender);
            Track.Lap lap = track.run(contender, Load.atOnce(count));
            double rate = lap.tally().perSecond();
            System.out.printf("Warming up %s: %,.0f a second%n", contender.name(), rate);
            seconds += lap.secondsToRecord();
            calls += count;
            flat = rate > 1.05 * best ? 0 : flat + 1;
            rising = (seconds < 25 && calls < 150_000) || flat < 2;
            warmRate.put(contender, Math.max(best, rate));
        }
    }

    void burst() {
        List<Contender> field = field(Peer.Kind.DB_SCHEDULER, Peer.Kind.JOBRUNR, Peer.Kind.QUARTZ);
        for (int round = 0; round < ROUNDS; round++) {
            field.forEach(contender -> burst(contender, contender.name(), 1));
            burst(track.product, track.product.name() + ", 1,000 environments", 1_000);
        }
    }

    void burst(Contender contender, String row, int environments) {
        int size = burstSize(contender);
        Track.Lap lap = track.run(contender, Load.burst(size, environments));
        report.add(BURST, row, "Schedules", size);
        report.add(BURST, row, RATE, lap.tally().perSecond());
        report.add(BURST, row, RECORDED, lap.secondsToRecord());
        faults(BURST, row, lap.tally());
    }

    void steady() {
        List<Contender> field =
                field(Peer.Kind.DB_SCHEDULER, Peer.Kind.DB_SCHEDULER_EAGER, Peer.Kind.QUARTZ, Peer.Kind.JOBRUNR);
        for (int round = 0; round < ROUNDS; round++) {
            field.forEach(contender -> steady(contender, contender.name()));
        }
    }

    void steady(Contender contender, String row) {
        Tally tally = track.run(contender, STEADY_LOAD).tally();
        report.add(STEADY, row, "Median lateness, ms", tally.lateness(0.5));
        report.add(STEADY, row, P99, tally.lateness(0.99));
        faults(STEADY, row, tally);
    }

    private void faults(String work, String row, Tally tally) {
        report.add(work, row, "Lost", tally.lost());
        report.add(work, row, "Early", tally.early());
        report.add(work, row, "Repeated", tally.repeated());
    }

    /** Starts a little above the rate at which a burst is recorded, and steps down by a tenth until one is held. */
    void sustained() {
        for (Contender contender : field(Peer.Kind.DB_SCHEDULER)) {
            Load trial = Load.repeating(BURST_SIZE, PERIOD, PERIOD);
            double rate = 1.1 * BURST_SIZE / track.run(contender, trial).secondsToRecord();
            while (!holds(contender, (int) rate)) {
                rate *= 0.9;
            }
            report.add("Sustained", contender.name(), "Calls a second, held for two minutes", (int) rate);
        }
    }

    /** Every schedule fires each period. A rate is held if no period's calls run on past the end of the next. */
    private boolean holds(Contender contender, int rate) {
        Tally tally =
                track.start(contender, Load.repeating(rate * (int) PERIOD.toSeconds(), PERIOD, Duration.ofMinutes(2)));
        Load load = tally.load();
        for (int slot = 1; slot <= load.slots(); slot++) {
            boolean last = slot == load.slots();
            Track.sleepUntil(load.due(0).plus(PERIOD.multipliedBy(slot)));

            if (tally.arrived() < load.count() * (last ? slot : slot - 1)
                    || (last && track.sql(contender, contender.unrecorded(load)).equals("t"))) {
                System.out.printf("%s fell behind at %,d a second, in period %d%n", contender.name(), rate, slot);
                abandon(contender, load);
                return false;
            }
        }
        track.finish(contender, tally);
        return true;
    }

    private void abandon(Contender contender, Load load) {
        if (contender instanceof Product) {
            // No single call of the API stops so many schedules.
            String stop = """
                    with stopped as (update cron.schedule_state set due_at = null, next_slot = null where (env, id) in (
                        select env, id from cron.schedule_state where due_at < now() + interval '1 minute' for update skip locked))
                    select exists (select from cron.schedule_state where due_at < now() + interval '1 minute')""";
            Track.waitUntil(
                    Instant.MAX,
                    () -> track.sql(contender, stop).equals("f")
                            && track.sql(contender, contender.unrecorded(load)).equals("f"));
        }
        contender.rest();
    }
}

package io.sentin8.cron.bench;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;

/** What the receiver saw of one load. Lateness is arrival minus due time. */
final class Tally {
    private final Load load;
    private final BitSet seen = new BitSet();
    private final double[] lateMillis;
    private int arrived;
    private int taken;
    private int early;
    private int repeated;
    private Instant firstArrival = Instant.MAX;
    private Instant lastArrival = Instant.MIN;

    Tally(Load load) {
        this.load = load;
        this.lateMillis = new double[load.calls()];
    }

    synchronized void add(int index, Instant due, Instant now) {
        int slot = !load.repeats() ? 0 : (int) ((due.toEpochMilli() - load.firstDueMillis()) / load.periodMillis());
        int call = slot * load.count() + index;
        if (slot >= load.slots()) {
            return;
        }
        if (seen.get(call)) {
            repeated++;
            return;
        }
        seen.set(call);
        early += now.isBefore(due) ? 1 : 0;
        lateMillis[arrived++] = due.until(now, ChronoUnit.MICROS) / 1e3;
        firstArrival = arrived == 1 ? now : firstArrival;
        lastArrival = now;
    }

    Load load() {
        return load;
    }

    synchronized int arrived() {
        return arrived;
    }

    synchronized int lost() {
        return load.calls() - arrived;
    }

    synchronized int lostInFirst(int slots) {
        int calls = Math.min(slots, load.slots()) * load.count();
        return calls - seen.get(0, calls).cardinality();
    }

    synchronized int early() {
        return early;
    }

    synchronized int repeated() {
        return repeated;
    }

    void reportFaults(Report report, String work, String row) {
        report.add(work, row, "Lost", lost());
        report.add(work, row, "Early", early());
        report.add(work, row, "Repeated", repeated());
    }

    /** The due time, or the first arrival for a scheduler that fires early. */
    synchronized Instant start() {
        return Collections.min(List.of(load.due(0), firstArrival));
    }

    synchronized double perSecond() {
        return arrived * 1e6 / start().until(lastArrival, ChronoUnit.MICROS);
    }

    synchronized double lateness(double quantile) {
        return Report.quantile(Arrays.copyOf(lateMillis, arrived), quantile);
    }

    /** Of the calls that have arrived since it was last asked. */
    synchronized DoubleStream takeLateness() {
        int from = taken;
        taken = arrived;
        return Arrays.stream(lateMillis, from, taken);
    }
}

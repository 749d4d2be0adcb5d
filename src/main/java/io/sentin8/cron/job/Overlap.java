package io.sentin8.cron.job;

/** What happens to a slot that comes due while the schedule's last job is still open. */
public enum Overlap {
    SKIP(1, 1),
    QUEUE(1, 2),
    ALLOW(100, 100);

    private final int lanes;
    private final int slots;

    Overlap(int lanes, int slots) {
        this.lanes = lanes;
        this.slots = slots;
    }

    /** How many jobs may be open side by side. */
    int lanes() {
        return lanes;
    }

    /** How many slots may be open or waiting at once. */
    int slots() {
        return slots;
    }
}

package io.sentin8.cron.firing;

/** Whether the tick has more to do than it can do at once. Whatever can wait should, while that is so. */
public final class Burst {
    private volatile long until = System.nanoTime();

    void note() {
        until = System.nanoTime() + Tuning.BURST.toNanos();
    }

    public boolean isOn() {
        return until - System.nanoTime() > 0;
    }
}

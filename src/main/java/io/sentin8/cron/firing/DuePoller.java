package io.sentin8.cron.firing;

import io.sentin8.cron.background.Loop;
import io.sentin8.cron.schedule.DuePoll;
import java.time.Duration;

/**
 * Step 1: tells the {@link Tick} what will soon be due, as other nodes' changes and the passing of time bring it near.
 * It has a thread of its own, so that no fire waits for a poll.
 */
final class DuePoller {
    private final DuePoll poll;
    private final Duration period;
    private final Tick tick;
    final Loop loop = new Loop("poller", this::step);

    DuePoller(DuePoll poll, Duration period, Tick tick) {
        this.poll = poll;
        this.period = period;
        this.tick = tick;
    }

    /** A poll looks well past the next, so that nothing is first seen when it is already due. */
    static Duration horizon(Duration period) {
        return period.multipliedBy(2).plusSeconds(1);
    }

    private Duration step() {
        tick.noteDue(poll.within(horizon(period)));
        return period;
    }
}

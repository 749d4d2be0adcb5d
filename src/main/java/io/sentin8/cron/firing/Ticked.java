package io.sentin8.cron.firing;

/** A batch of the tick has committed. It began at this {@link System#nanoTime()}. */
public record Ticked(long began) {}

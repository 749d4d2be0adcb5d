package io.sentin8.cron.firing;

import io.sentin8.cron.tenant.Environment;

/** A target, among those of all environments. */
record TargetKey(Environment environment, String name) {}

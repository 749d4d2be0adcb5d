package io.sentin8.cron.metrics;

import java.util.Map;
import java.util.function.DoubleSupplier;

/**
 * A counter or a gauge, with one value for each of its labels.
 *
 * @param value NaN while a gauge has none
 */
record Series(String name, String help, Map<String, String> labels, DoubleSupplier value) {}

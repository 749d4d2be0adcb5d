/**
 * What a node tells a platform's monitoring: Prometheus metrics, and log lines about jobs.
 * Metrics are open to anyone, so no label holds a tenant's text.
 */
@NullMarked
package io.sentin8.cron.metrics;

import org.jspecify.annotations.NullMarked;

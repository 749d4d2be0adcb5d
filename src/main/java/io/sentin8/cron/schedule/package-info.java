/** A stored schedule and its progress. Under its lock, each slot becomes a job or a recorded skip. */
@NullMarked
package io.sentin8.cron.schedule;

import org.jspecify.annotations.NullMarked;

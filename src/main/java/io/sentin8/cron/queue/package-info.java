/** Jobs that wait for workers: leases, their results, and the long polls of workers who wait for a job. */
@NullMarked
package io.sentin8.cron.queue;

import org.jspecify.annotations.NullMarked;

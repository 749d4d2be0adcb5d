/**
 * The commands that are clients of the HTTP API, and the import of crontabs and Kubernetes CronJobs.
 * The WAR holds none of it.
 */
@NullMarked
package io.sentin8.cron.cli;

import org.jspecify.annotations.NullMarked;

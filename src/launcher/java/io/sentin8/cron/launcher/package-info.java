/** The command line, {@code bin/sentin8-cron}. The WAR holds none of it. */
@NullMarked
package io.sentin8.cron.launcher;

import org.jspecify.annotations.NullMarked;

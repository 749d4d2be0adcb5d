/** Puts a node together, checks that it may start, and ties its life to the application server's. */
@NullMarked
package io.sentin8.cron.boot;

import org.jspecify.annotations.NullMarked;

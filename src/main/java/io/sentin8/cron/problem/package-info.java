/** The ways in which the service says no, in words that a caller can act on. */
@NullMarked
package io.sentin8.cron.problem;

import org.jspecify.annotations.NullMarked;

/** Jobs and their attempts: the state machine, the retry policy, overlap lanes and the history. */
@NullMarked
package io.sentin8.cron.job;

import org.jspecify.annotations.NullMarked;

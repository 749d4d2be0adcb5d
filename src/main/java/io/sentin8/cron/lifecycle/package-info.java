/** Creating, changing, pausing, deleting and running one schedule. */
@NullMarked
package io.sentin8.cron.lifecycle;

import org.jspecify.annotations.NullMarked;

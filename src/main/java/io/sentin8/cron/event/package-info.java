/** Writing events and audit entries, in the transaction of the change that they tell of. */
@NullMarked
package io.sentin8.cron.event;

import org.jspecify.annotations.NullMarked;

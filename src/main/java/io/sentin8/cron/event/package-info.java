/** What happened, written in the transaction that made it happen: the event feed and the audit journal. */
@NullMarked
package io.sentin8.cron.event;

import org.jspecify.annotations.NullMarked;

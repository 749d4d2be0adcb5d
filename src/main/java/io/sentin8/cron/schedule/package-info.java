/** What a schedule is, how it is registered and changed, and the ledger in which each of its slots is accounted for. */
@NullMarked
package io.sentin8.cron.schedule;

import org.jspecify.annotations.NullMarked;

/** Transactions on PostgreSQL, set-based SQL, paging, the database's clock and the start-up check of the schema. */
@NullMarked
package io.sentin8.cron.db;

import org.jspecify.annotations.NullMarked;

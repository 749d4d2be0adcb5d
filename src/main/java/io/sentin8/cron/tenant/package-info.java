/** Who is calling, which environment they may act in, and the transaction that row-level security confines to it. */
@NullMarked
package io.sentin8.cron.tenant;

import org.jspecify.annotations.NullMarked;

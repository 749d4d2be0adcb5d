/** The HTTP call to an owner. */
@NullMarked
package io.sentin8.cron.callback;

import org.jspecify.annotations.NullMarked;

/** Where the platform's bearer may go, and the HTTP call that takes it there. */
@NullMarked
package io.sentin8.cron.callback;

import org.jspecify.annotations.NullMarked;

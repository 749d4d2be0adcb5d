/** The operator console. Its pages translate requests for the API's own services, which check the roles. */
@NullMarked
package io.sentin8.cron.console;

import org.jspecify.annotations.NullMarked;

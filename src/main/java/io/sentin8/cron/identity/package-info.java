/**
 * The service as a client of an OAuth issuer: bearers for callbacks, its own registration,
 * and the console's sign-in by OpenID Connect.
 */
@NullMarked
package io.sentin8.cron.identity;

import org.jspecify.annotations.NullMarked;

/** What every endpoint shares: reading the caller, query and body of a request, and writing JSON and problems. */
@NullMarked
package io.sentin8.cron.web;

import org.jspecify.annotations.NullMarked;

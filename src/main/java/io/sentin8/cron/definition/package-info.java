/** What an owner says about a schedule, and its validation. */
@NullMarked
package io.sentin8.cron.definition;

import org.jspecify.annotations.NullMarked;

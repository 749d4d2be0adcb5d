/** Reading and filtering schedules. */
@NullMarked
package io.sentin8.cron.catalogue;

import org.jspecify.annotations.NullMarked;

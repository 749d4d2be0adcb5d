/** Forms that are declared in Java: their inputs, what was typed into them, and what that changes. */
@NullMarked
package io.sentin8.cron.form;

import org.jspecify.annotations.NullMarked;

/** JSON in and out: bounded reading, payloads kept digit for digit, and fields checked one by one. */
@NullMarked
package io.sentin8.cron.json;

import org.jspecify.annotations.NullMarked;

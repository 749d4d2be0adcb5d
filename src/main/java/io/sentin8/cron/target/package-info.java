/** Where jobs are delivered: the registry of targets, which one covers a URL, and their circuit breakers. */
@NullMarked
package io.sentin8.cron.target;

import org.jspecify.annotations.NullMarked;

/** Reading events: the feed, and its relay to Kafka. */
@NullMarked
package io.sentin8.cron.feed;

import org.jspecify.annotations.NullMarked;

/** A node's settings, checked once at start. A bad one stops the node with its name and the rule. */
@NullMarked
package io.sentin8.cron.settings;

import org.jspecify.annotations.NullMarked;

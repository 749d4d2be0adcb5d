/** Whether a node can do its work, for people, load balancers and MicroProfile Health. */
@NullMarked
package io.sentin8.cron.health;

import org.jspecify.annotations.NullMarked;

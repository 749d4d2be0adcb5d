/** How a list or an action on many is narrowed. Each filter is declared where it is read, and forms and commands follow from that. */
@NullMarked
package io.sentin8.cron.filter;

import org.jspecify.annotations.NullMarked;

/**
 * The fire path. The {@code Lookout} puts due work on the {@code Tick}'s {@code Agenda}; a {@code Turn} claims slots and
 * starts jobs within the targets' {@code Permits}; each {@code Flight} leaves the {@code Runway} once that commits; the
 * {@code Recorder} stores the {@code Results}.
 */
@NullMarked
package io.sentin8.cron.firing;

import org.jspecify.annotations.NullMarked;

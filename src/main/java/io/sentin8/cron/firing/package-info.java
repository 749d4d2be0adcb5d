/**
 * The fire path. The {@code Tick} finds due work on the {@code Agenda}; a {@code Turn} claims slots and starts jobs
 * within the targets' {@code Permits}; each {@code Flight} is sent once that commits; the {@code Recorder} stores
 * the {@code Results}.
 */
@NullMarked
package io.sentin8.cron.firing;

import org.jspecify.annotations.NullMarked;

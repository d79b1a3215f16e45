/**
 * What a recording holds, and how that becomes bytes; {@code docs/recording-format.md} has the
 * layout.
 */
@NullMarked
package dev.tickmark.recording.format;

import org.jspecify.annotations.NullMarked;

/** Timing of code regions. Start at {@link Region}. */
@NullMarked
package dev.tickmark.region;

import org.jspecify.annotations.NullMarked;

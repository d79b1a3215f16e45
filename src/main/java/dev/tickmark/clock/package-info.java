/** The cycle clock: reading it, calibrating it, and testing it. Start at {@link Cycles}. */
@NullMarked
package dev.tickmark.clock;

import org.jspecify.annotations.NullMarked;

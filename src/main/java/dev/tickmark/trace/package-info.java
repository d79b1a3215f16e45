/**
 * Timelines. {@link Tracing} says what a recording keeps; a {@link Container} adds states,
 * variables, events and links of your own.
 */
@NullMarked
package dev.tickmark.trace;

import org.jspecify.annotations.NullMarked;

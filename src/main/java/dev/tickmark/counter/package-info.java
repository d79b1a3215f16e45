/**
 * Counters: those that libraries define, the kernel's and the JVM's.
 *
 * <p>Count with a {@link dev.tickmark.counter.Counter}, declare other events through a {@link
 * dev.tickmark.counter.Library}, and read any mix of them with an {@link
 * dev.tickmark.counter.EventSet}.
 */
@NullMarked
package dev.tickmark.counter;

import org.jspecify.annotations.NullMarked;

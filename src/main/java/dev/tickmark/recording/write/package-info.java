/**
 * Writing recordings: a {@link Recorder} pulls each interval from a {@link IntervalSource} and
 * gives it to a {@link Sink}.
 *
 * <p>This runs at the agent's start and at the JVM's exit. There it uses no lambda, stream, format
 * string or generated method of a record: the first use of each costs milliseconds.
 */
@NullMarked
package dev.tickmark.recording.write;

import org.jspecify.annotations.NullMarked;

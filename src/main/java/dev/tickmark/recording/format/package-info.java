/**
 * Writing, reading and merging recordings; {@code docs/recording-format.md} has the bytes. This is
 * machinery for the agent and the command line, and no part of the library's API.
 *
 * <p>A {@link Recorder} pulls each {@link Interval} and gives it to a {@link Sink}. A {@link
 * RecordingReader} gives the intervals back, and a {@link Summary} merges them.
 *
 * <p>The writing side runs at the agent's start and at the JVM's exit. There it uses no lambda,
 * stream, format string or generated method of a record: the first use of each costs milliseconds.
 */
@NullMarked
package dev.tickmark.recording.format;

import org.jspecify.annotations.NullMarked;

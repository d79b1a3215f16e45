/**
 * How traced events reach a recording. Threads fill a {@link CallRing} each and one queue of {@link
 * TraceEvent}s; the {@link Tracer} drains those into {@link Chunk}s; and each recording's {@link
 * Backlog} holds these until its next interval.
 */
@NullMarked
package dev.tickmark.trace.buffer;

import org.jspecify.annotations.NullMarked;

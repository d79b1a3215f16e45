package dev.tickmark.recording.write;

import dev.tickmark.recording.format.Interval;
import java.util.function.Supplier;

/** Where a {@link Recorder} gets its intervals. */
public interface IntervalSource extends Supplier<Interval> {
  /** Returns what has happened since the last time. */
  @Override
  Interval get();

  /** Returns whether {@link #drainTrace} must be called every few milliseconds. */
  boolean isTracing();

  /** Empties the threads' rings, and returns whether so much waits that an interval is due. */
  boolean drainTrace();
}

package dev.tickmark.recording.write;

import dev.tickmark.recording.format.Interval;
import java.io.Closeable;
import java.io.IOException;

/** Where one run's intervals go. It is for one thread at a time; {@code toString} names it. */
public interface Sink extends Closeable {
  /**
   * Writes an interval.
   *
   * @param last whether the recording is complete if nothing follows
   */
  void write(Interval interval, boolean last) throws IOException;

  /** Returns whether a failed write leaves nothing behind, so that a later one may make it up. */
  boolean canResume();
}

package dev.tickmark.counter.system;

import dev.tickmark.counter.Reading;
import org.jspecify.annotations.Nullable;

/** One event's count, with the times that tell whether it had a counter all along. */
final class PerfCount {
  long count;
  long enabledNanos;
  long runningNanos;

  /** Why the fields above mean nothing, or null. */
  @Nullable String failure;

  /** Returns how long the thread has run while the event waited for a hardware counter. */
  long missedNanos() {
    return enabledNanos - runningNanos;
  }

  PerfCount copy() {
    PerfCount copy = new PerfCount();
    copy.count = count;
    copy.enabledNanos = enabledNanos;
    copy.runningNanos = runningNanos;
    copy.failure = failure;
    return copy;
  }

  /** Returns the change, scaled by the share of that same interval in which the event counted. */
  Reading since(PerfCount start) {
    String reason = failure != null ? failure : start.failure;
    if (reason != null) {
      return Reading.unavailable(reason);
    }
    long counted = count - start.count;
    if (missedNanos() == start.missedNanos()) {
      return Reading.of(counted);
    }
    long running = runningNanos - start.runningNanos;
    if (running <= 0) {
      return Reading.unavailable(
          "it never had a hardware counter; count fewer events at once, or for longer");
    }
    double scale = (double) (enabledNanos - start.enabledNanos) / running;
    return new Reading(Math.round(counted * scale), true, null);
  }
}

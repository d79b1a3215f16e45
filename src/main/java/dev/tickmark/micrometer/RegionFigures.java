package dev.tickmark.micrometer;

import dev.tickmark.region.RegionStats;
import dev.tickmark.region.Tally;
import org.jspecify.annotations.Nullable;

/** One region's totals, and its durations in this window and the last. Thread-safe. */
final class RegionFigures {
  private long count;
  private long errors;
  private double totalNanos;
  private Tally window = new Tally();
  private Tally twoWindows = new Tally();
  private @Nullable RegionStats recent;

  synchronized void add(RegionStats calls, boolean newWindow) {
    if (newWindow) {
      twoWindows = window;
      window = new Tally();
    }
    count += calls.count();
    errors += calls.errors();
    totalNanos += (double) calls.totalNanos();
    window.add(calls);
    twoWindows.add(calls);
    recent = null;
  }

  synchronized long count() {
    return count;
  }

  synchronized double errors() {
    return (double) errors;
  }

  synchronized double totalNanos() {
    return totalNanos;
  }

  /** Returns NaN, which Micrometer takes for no value, if there were no recent calls. */
  synchronized double recentNanos(double percent) {
    if (recent == null) {
      recent = twoWindows.stats("");
    }
    long nanos = recent.percentileNanos(percent);
    return nanos == RegionStats.UNAVAILABLE ? Double.NaN : (double) nanos;
  }
}

package dev.tickmark.micrometer;

import dev.tickmark.region.RegionStats;
import dev.tickmark.region.Tally;
import org.jspecify.annotations.Nullable;

/** One region's totals, and its durations in this window and the last. Thread-safe. */
final class RegionFigures {
  volatile RegionStats total;

  private Tally window = new Tally();
  private Tally twoWindows = new Tally();
  private @Nullable RegionStats recent;

  RegionFigures(RegionStats total) {
    this.total = total;
  }

  synchronized void add(RegionStats calls, boolean newWindow) {
    if (newWindow) {
      twoWindows = window;
      window = new Tally();
    }
    window.add(calls);
    twoWindows.add(calls);
    recent = null;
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

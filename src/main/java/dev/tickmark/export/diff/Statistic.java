package dev.tickmark.export.diff;

import dev.tickmark.region.RegionStats;

/** A figure that two runs can be compared by. The maximum is not one: it is a single call. */
public enum Statistic {
  MEAN("mean", Double.NaN, 3),
  P50("p50", 50, 3),
  P90("p90", 90, 50),
  P99("p99", 99, 200),
  P999("p99.9", 99.9, 2000);

  private final String heading;
  private final double percent;

  /** How many timed calls it takes to say anything of it. */
  final int leastCalls;

  Statistic(String heading, double percent, int leastCalls) {
    this.heading = heading;
    this.percent = percent;
    this.leastCalls = leastCalls;
  }

  /** Returns its name in a table. */
  public String heading() {
    return heading;
  }

  /** Returns it in nanoseconds, or a negative number if it is unavailable. */
  double of(RegionStats region) {
    return this == MEAN
        ? (double) region.totalNanos() / (double) region.count()
        : (double) region.percentileNanos(percent);
  }
}

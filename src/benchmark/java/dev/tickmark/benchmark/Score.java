package dev.tickmark.benchmark;

import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.util.Statistics;

/**
 * The cost of one call.
 *
 * @param nanos the median over the iterations of all JVMs, which a disturbed one does not move
 * @param deviationNanos their standard deviation
 * @param bytes the memory allocated
 */
record Score(double nanos, double deviationNanos, double bytes) {
  static Score of(RunResult result) {
    Statistics time = result.getPrimaryResult().getStatistics();
    double bytes = result.getSecondaryResults().get("gc.alloc.rate.norm").getScore();
    return new Score(time.getPercentile(50), time.getStandardDeviation(), bytes);
  }

  /** Returns this score net of the harness's own loop, which noise can make slightly negative. */
  Score minus(Score empty) {
    return new Score(nanos - empty.nanos, Math.hypot(deviationNanos, empty.deviationNanos), bytes);
  }
}

package dev.tickmark.export.diff;

import dev.tickmark.export.Slices;
import dev.tickmark.region.RegionStats;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.stream.DoubleStream;

/**
 * A statistic of one run, and how far it can be trusted, by the method of batch means: the run is
 * cut into stretches, and the spread between those is its noise. Stretches are long, so a slow
 * phase counts as the one event that it is.
 *
 * @param nanos the statistic over the whole run; negative if it is unavailable
 * @param variance that of its logarithm
 * @param batches how many stretches had enough calls
 */
record Estimate(double nanos, double variance, int batches) {
  static final int LEAST_BATCHES = 4;

  static Estimate of(Statistic statistic, RegionStats whole, Collection<RegionStats> slices) {
    if (whole.count() == 0) {
      return new Estimate(-1, 0, 0);
    }
    // A slice that the run's start or end has cut short joins its neighbour.
    long least =
        Math.max(statistic.leastCalls, whole.timedCount() / (2L * Math.max(1, slices.size())));
    Deque<RegionStats> batches = new ArrayDeque<>();
    for (RegionStats slice : slices) {
      boolean lacking = !batches.isEmpty() && batches.getLast().timedCount() < least;
      batches.add(lacking ? Slices.merge(batches.removeLast(), slice) : slice);
    }
    if (batches.size() > 1 && batches.getLast().timedCount() < least) {
      batches.add(Slices.merge(batches.removeLast(), batches.removeLast()));
    }
    double nanos = statistic.of(whole);
    double[] values =
        batches.stream()
            .mapToDouble(batch -> deviation(statistic, batch, whole, batches.size()))
            .toArray();
    double mean = DoubleStream.of(values).average().orElse(0);
    double squares = DoubleStream.of(values).map(value -> (value - mean) * (value - mean)).sum();
    return new Estimate(nanos, squares / (values.length - 1) / values.length, values.length);
  }

  /**
   * Returns how far a stretch lies from the whole, in the units of a logarithm. One outlier can
   * move a mean any distance, so there the stretch counts by its plain share of the total.
   */
  private static double deviation(
      Statistic statistic, RegionStats batch, RegionStats whole, int batches) {
    if (statistic != Statistic.MEAN) {
      return log(statistic.of(batch)) - log(statistic.of(whole));
    }
    double weight = (double) batch.count() * batches / (double) whole.count();
    return weight * (statistic.of(batch) / Math.max(1, statistic.of(whole)) - 1);
  }

  static double log(double nanos) {
    return Math.log(Math.max(1, nanos));
  }

  boolean isSound() {
    return nanos >= 0 && batches >= LEAST_BATCHES;
  }
}

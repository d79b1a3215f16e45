package dev.tickmark.export.diff;

import dev.tickmark.export.Slices;
import dev.tickmark.region.RegionStats;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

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
    // A slice that the run's start or end has cut short joins its neighbour.
    long least =
        Math.max(statistic.leastCalls, whole.timedCount() / (2L * Math.max(1, slices.size())));
    List<Double> logs = new ArrayList<>();
    RegionStats batch = null;
    for (RegionStats slice : slices) {
      batch = batch == null ? slice : Slices.merge(batch, slice);
      if (batch.timedCount() >= least) {
        logs.add(log(statistic.of(batch)));
        batch = null;
      }
    }
    double mean = logs.stream().mapToDouble(log -> log).average().orElse(0);
    double squares = logs.stream().mapToDouble(log -> (log - mean) * (log - mean)).sum();
    return new Estimate(
        statistic.of(whole), squares / (logs.size() - 1) / logs.size(), logs.size());
  }

  static double log(double nanos) {
    return Math.log(Math.max(1, nanos));
  }

  boolean isSound() {
    return nanos >= 0 && batches >= LEAST_BATCHES;
  }
}

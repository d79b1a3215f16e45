package dev.tickmark.region;

import java.util.Random;
import java.util.stream.LongStream;

/** Figures of calls that were never made, for tests of what stores and shows them. */
public final class Stats {
  private Stats() {}

  public static RegionStats of(String name, long... nanos) {
    return sampled(name, 1, nanos);
  }

  public static RegionStats repeated(String name, int calls, long nanos) {
    return of(name, LongStream.generate(() -> nanos).limit(calls).toArray());
  }

  /** Each duration stands for {@code weight} calls. */
  public static RegionStats sampled(String name, int weight, long... nanos) {
    Tally tally = new Tally();
    for (long each : nanos) {
      tally.sums[Sum.COUNT] += weight;
      tally.sums[Sum.TIMED]++;
      tally.sums[Sum.TOTAL_NANOS] += weight * each;
      tally.addToBucket(Buckets.of(each), weight);
      tally.widen(each, each);
    }
    return tally.stats(name);
  }

  /** Returns durations with this median, and a 99th percentile of about three times that. */
  public static RegionStats logNormal(String name, int calls, double medianNanos, Random random) {
    return of(
        name,
        LongStream.generate(() -> (long) (medianNanos * Math.exp(0.5 * random.nextGaussian())))
            .limit(calls)
            .toArray());
  }
}

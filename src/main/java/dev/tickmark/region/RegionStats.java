package dev.tickmark.region;

import dev.tickmark.counter.system.Meter;
import dev.tickmark.text.Units;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/**
 * A region's figures over some span of time. They never change, and all describe the same calls.
 *
 * <p>Counts, totals, the minimum and the maximum are exact; percentiles are within 1%. A duration
 * that was not measured, such as the minimum of no calls, is {@link #UNAVAILABLE}.
 *
 * <p>Where {@link #timedCount} is less than {@link #count}, the agent timed a random sample of the
 * calls. The count and the errors are then still exact, totals and percentiles are estimates for
 * all the calls, and the minimum and maximum are those of the sample.
 */
public final class RegionStats {
  /** Stands for a duration that was not measured. */
  public static final long UNAVAILABLE = -1;

  private static final RegionStats EMPTY = new Tally().stats("");

  private final String name;
  final long[] sums;

  /**
   * {@code Long.MAX_VALUE} and -1 when no call was timed, so that merging needs no special case.
   */
  final long minNanos;

  final long maxNanos;

  /** The buckets that hold calls, in ascending order, and how many each holds. */
  final char[] buckets;

  final long[] counts;

  private final List<Measure> measures;
  private final List<SlowCall> slowCalls;

  RegionStats(
      String name, long[] sums, long minNanos, long maxNanos, char[] buckets, long[] counts) {
    this(name, sums, minNanos, maxNanos, buckets, counts, List.of(), List.of());
  }

  private RegionStats(
      String name,
      long[] sums,
      long minNanos,
      long maxNanos,
      char[] buckets,
      long[] counts,
      List<Measure> measures,
      List<SlowCall> slowCalls) {
    this.measures = List.copyOf(measures);
    this.slowCalls = List.copyOf(slowCalls);
    this.name = name;
    this.sums = sums;
    this.minNanos = minNanos;
    this.maxNanos = maxNanos;
    this.buckets = buckets;
    this.counts = counts;
  }

  static RegionStats empty(String name) {
    return new RegionStats(
        name, EMPTY.sums, EMPTY.minNanos, EMPTY.maxNanos, EMPTY.buckets, EMPTY.counts);
  }

  /** Returns the region's name. */
  public String name() {
    return name;
  }

  /** Returns how many calls ended, failed ones included. */
  public long count() {
    return sums[Sum.COUNT];
  }

  /** Returns how many of the calls were timed: all of them, unless the agent sampled. */
  public long timedCount() {
    return sums[Sum.TIMED];
  }

  /** Returns how many calls failed. */
  public long errors() {
    return sums[Sum.ERRORS];
  }

  /** Returns how many durations were negative or over 52 days, and were taken as that limit. */
  public long clampedCount() {
    return sums[Sum.CLAMPED];
  }

  /** Returns the time in all calls. It stops at {@code Long.MAX_VALUE}, which is 292 years. */
  public long totalNanos() {
    if (count() > 0 && timedCount() == 0) {
      return UNAVAILABLE;
    }
    return hasWrapped() ? Long.MAX_VALUE : sums[Sum.TOTAL_NANOS];
  }

  /** Returns the total less the time in nested scopes. */
  public long selfNanos() {
    long total = totalNanos();
    if (total == UNAVAILABLE || total == Long.MAX_VALUE) {
      return total;
    }
    // An estimate of nested time can exceed the total.
    return total - Math.max(0, Math.min(total, sums[Sum.NESTED_NANOS]));
  }

  /** Returns the shortest call. */
  public long minNanos() {
    return timedCount() == 0 ? UNAVAILABLE : minNanos;
  }

  /** Returns the longest call. */
  public long maxNanos() {
    return timedCount() == 0 ? UNAVAILABLE : maxNanos;
  }

  /**
   * Returns, within 1%, the shortest duration that at least {@code percent} of the calls do not
   * exceed. It is unavailable if there were no calls, or no memory for their histogram.
   *
   * @throws IllegalArgumentException unless {@code percent} is from 0 to 100
   */
  public long percentileNanos(double percent) {
    if (!(percent >= 0 && percent <= 100)) {
      throw new IllegalArgumentException("A percentile is from 0 to 100, not " + percent);
    }
    if (!hasHistogram()) {
      return UNAVAILABLE;
    }
    long calls = 0;
    for (long count : counts) {
      calls += count;
    }
    // In decimal, because 99.9% of 1,000 is a hair over 999 in binary.
    long rank =
        BigDecimal.valueOf(percent)
            .multiply(BigDecimal.valueOf(calls, 2))
            .setScale(0, RoundingMode.CEILING)
            .longValue();
    if (rank == calls || rank <= 1) {
      return rank == calls ? maxNanos : minNanos;
    }
    int i = 0;
    for (long passed = counts[0]; passed < rank; passed += counts[i]) {
      i++;
    }
    return valueIn(buckets[i]);
  }

  /**
   * Returns the histogram: for each duration in nanoseconds, to within 1%, how many calls took that
   * long. It is empty if the durations are unavailable.
   */
  public SortedMap<Long, Long> durations() {
    SortedMap<Long, Long> durations = new TreeMap<>();
    for (int i = 0; i < buckets.length && hasHistogram(); i++) {
      durations.put(Buckets.midpoint(buckets[i]), counts[i]);
    }
    return durations;
  }

  /**
   * Returns the durations, in nanoseconds, as a new HdrHistogram; empty if they are unavailable.
   */
  @SuppressWarnings("exports") // HdrHistogram is an automatic module
  public Histogram toHistogram() {
    Histogram histogram = new Histogram(Math.max(2, Math.min(maxNanos, Buckets.MAX_NANOS)), 3);
    histogram.setAutoResize(true);
    for (int i = 0; i < buckets.length && hasHistogram(); i++) {
      histogram.recordValueWithCount(valueIn(buckets[i]), counts[i]);
    }
    return histogram;
  }

  /** Returns each {@linkplain Region#measure measure} that covers at least one of the calls. */
  public List<Measure> measures() {
    return measures;
  }

  /** Returns the measure of this name, unless it is unavailable for all of the calls. */
  public Optional<Measure> measure(String name) {
    for (Measure measure : measures) {
      if (measure.name().equals(Meter.usualName(name))) {
        return Optional.of(measure);
      }
    }
    return Optional.empty();
  }

  /** Returns the five worst of the {@linkplain Region#keepSlowCalls slow calls}, worst first. */
  public List<SlowCall> slowCalls() {
    return slowCalls;
  }

  /** Returns the main figures on one line. */
  @Override
  public String toString() {
    return name
        + ": "
        + Units.count(count())
        + " calls, "
        + Units.count(errors())
        + " errors, total "
        + Units.nanos(totalNanos())
        + ", p50 "
        + Units.nanos(percentileNanos(50))
        + ", p99 "
        + Units.nanos(percentileNanos(99))
        + ", max "
        + Units.nanos(maxNanos());
  }

  /** Returns these figures with other extremes. */
  RegionStats between(long min, long max) {
    return new RegionStats(name, sums, min, max, buckets, counts, measures, slowCalls);
  }

  RegionStats with(List<Measure> measures, List<SlowCall> slowCalls) {
    return new RegionStats(name, sums, minNanos, maxNanos, buckets, counts, measures, slowCalls);
  }

  boolean hasHistogram() {
    return buckets.length > 0 && sums[Sum.UNBUCKETED] == 0;
  }

  /** Returns roughly what this object holds on the heap. */
  long bytes() {
    return 170 + 10L * buckets.length + 48L * measures.size();
  }

  /** Returns the best guess at a duration of which only the bucket is known. */
  long valueIn(int bucket) {
    return Math.max(minNanos, Math.min(maxNanos, Buckets.midpoint(bucket)));
  }

  /** The histogram knows the total to 1%, which is enough to tell whether the exact one wrapped. */
  private boolean hasWrapped() {
    double roughTotal = 0;
    for (int i = 0; i < buckets.length; i++) {
      roughTotal += (double) counts[i] * (double) Buckets.midpoint(buckets[i]);
    }
    return sums[Sum.TOTAL_NANOS] < 0 || roughTotal > 1.5 * 0x1p63;
  }
}

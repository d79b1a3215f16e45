package dev.tickmark.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Merges the figures of a region: several intervals, or several JVMs. Histograms are merged, never
 * percentiles, so the result is what one measurement of all the calls would have given.
 *
 * <p>A tally is for one thread at a time.
 */
public final class Tally {
  final long[] sums = new long[Sum.LENGTH];
  long minNanos = Long.MAX_VALUE;
  long maxNanos = -1;
  List<SlowCall> slowCalls = List.of();

  private final Map<String, Measure> measures = new LinkedHashMap<>();
  private final long[] @Nullable [] pages = new long[Buckets.PAGES][];

  /** A bit for each page that may hold counts. The others are absent or all zero. */
  private long usedPages;

  /** Creates an empty tally. */
  public Tally() {}

  /** Adds these calls. */
  public void add(RegionStats stats) {
    addCounts(stats, 1);
    widen(stats.minNanos, stats.maxNanos);
    slowCalls = SlowCalls.worstOf(slowCalls, stats.slowCalls());
  }

  /** Returns the figures of all the calls added so far. */
  public RegionStats stats(String name) {
    int size = 0;
    for (long used = usedPages; used != 0; used &= used - 1) {
      for (long count : page(Long.numberOfTrailingZeros(used))) {
        size += count > 0 ? 1 : 0;
      }
    }
    char[] buckets = new char[size];
    long[] counts = new long[size];
    int filled = 0;
    for (long used = usedPages; used != 0; used &= used - 1) {
      int number = Long.numberOfTrailingZeros(used);
      long[] page = page(number);
      for (int i = 0; i < Buckets.PAGE_SIZE; i++) {
        if (page[i] > 0) {
          buckets[filled] = (char) (number * Buckets.PAGE_SIZE + i);
          counts[filled++] = page[i];
        }
      }
    }
    List<Measure> covering = new ArrayList<>();
    for (Measure measure : measures.values()) {
      if (measure.calls() > 0) {
        covering.add(measure);
      }
    }
    return new RegionStats(name, sums.clone(), minNanos, maxNanos, buckets, counts)
        .with(covering, slowCalls);
  }

  void add(Tally other) {
    for (int i = 0; i < Sum.LENGTH; i++) {
      sums[i] += other.sums[i];
    }
    for (long used = other.usedPages; used != 0; used &= used - 1) {
      int number = Long.numberOfTrailingZeros(used);
      long[] from = other.page(number);
      long[] to = page(number);
      for (int i = 0; i < Buckets.PAGE_SIZE; i++) {
        to[i] += from[i];
      }
    }
    widen(other.minNanos, other.maxNanos);
    for (Measure measure : other.measures.values()) {
      add(measure, 1);
    }
  }

  /** What is taken away must have been added. */
  void add(Measure measure, int sign) {
    Measure earlier = measures.get(measure.name());
    measures.put(measure.name(), earlier == null ? measure : earlier.plus(measure, sign));
  }

  /** Adds, or with a sign of -1 takes away, everything but the extremes and slow calls. */
  void addCounts(RegionStats stats, int sign) {
    for (int i = 0; i < Sum.LENGTH; i++) {
      sums[i] += sign * stats.sums[i];
    }
    for (Measure measure : stats.measures()) {
      add(measure, sign);
    }
    char[] buckets = stats.buckets;
    for (int i = 0; i < buckets.length; ) {
      int number = buckets[i] >>> Buckets.PAGE_BITS;
      long[] page = page(number);
      for (; i < buckets.length && buckets[i] >>> Buckets.PAGE_BITS == number; i++) {
        page[buckets[i] % Buckets.PAGE_SIZE] += sign * stats.counts[i];
      }
    }
  }

  void addToBucket(int bucket, long count) {
    page(bucket >>> Buckets.PAGE_BITS)[bucket & (Buckets.PAGE_SIZE - 1)] += count;
  }

  void widen(long min, long max) {
    minNanos = Math.min(minNanos, min);
    maxNanos = Math.max(maxNanos, max);
  }

  long[] page(int number) {
    long[] page = pages[number];
    if (page == null) {
      page = new long[Buckets.PAGE_SIZE];
      pages[number] = page;
    }
    usedPages |= 1L << number;
    return page;
  }

  void clear() {
    Arrays.fill(sums, 0);
    measures.clear();
    slowCalls = List.of();
    minNanos = Long.MAX_VALUE;
    maxNanos = -1;
    for (long used = usedPages; used != 0; used &= used - 1) {
      Arrays.fill(page(Long.numberOfTrailingZeros(used)), 0);
    }
    usedPages = 0;
  }
}

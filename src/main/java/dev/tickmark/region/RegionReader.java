package dev.tickmark.region;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads what every region has done since this reader last looked. Readers do not affect each other,
 * never hold up a thread that records, and need no closing.
 */
public final class RegionReader {
  // Everything here is guarded by Cells.READING.
  private static final Set<RegionReader> READERS = Collections.newSetFromMap(new WeakHashMap<>());
  private static final Tally DIFFERENCE = new Tally();

  /** A region's figures at the last look, and the extremes and the worst of its calls since. */
  private static final class Mark {
    final RegionStats stats;
    long minNanos = Long.MAX_VALUE;
    long maxNanos = -1;
    List<SlowCall> slowCalls = List.of();

    Mark(RegionStats stats) {
      this.stats = stats;
    }
  }

  private @Nullable Mark[] marks = new Mark[0];

  /** Creates a reader whose first {@link #read} covers all calls since the JVM started. */
  public RegionReader() {
    synchronized (Cells.READING) {
      READERS.add(this);
    }
  }

  /** Returns the figures of all calls so far, for each region in the order of their creation. */
  public static List<RegionStats> readTotals() {
    List<RegionStats> totals = new ArrayList<>();
    for (Region region : Registry.all()) {
      totals.add(region.stats());
    }
    return totals;
  }

  /**
   * Returns the figures of the calls that ended since the last read, for each region in the order
   * of their creation. The minimum or maximum is within 1%, rather than exact, if that call ended
   * during the last read.
   */
  public List<RegionStats> read() {
    List<RegionStats> interval = new ArrayList<>();
    for (Region region : Registry.all()) {
      RegionStats total;
      synchronized (Cells.READING) {
        total = region.cells.read();
        interval.add(advance(region.id, total));
      }
      region.cells.warnIfIncomplete(total);
    }
    return interval;
  }

  static void widenAll(int regionId, long minNanos, long maxNanos) {
    for (RegionReader reader : READERS) {
      Mark mark = reader.mark(regionId);
      if (mark != null) {
        mark.minNanos = Math.min(mark.minNanos, minNanos);
        mark.maxNanos = Math.max(mark.maxNanos, maxNanos);
      }
    }
  }

  static void tellAll(int regionId, List<SlowCall> slowCalls) {
    for (RegionReader reader : READERS) {
      Mark mark = reader.mark(regionId);
      if (mark != null) {
        mark.slowCalls = SlowCalls.worstOf(mark.slowCalls, slowCalls);
      }
    }
  }

  private @Nullable Mark mark(int regionId) {
    return regionId < marks.length ? marks[regionId] : null;
  }

  private RegionStats advance(int regionId, RegionStats total) {
    if (regionId >= marks.length) {
      marks = Arrays.copyOf(marks, 2 * regionId + 16);
    }
    Mark mark = marks[regionId];
    if (mark == null) {
      marks[regionId] = new Mark(total);
      return total;
    }
    if (total == mark.stats) {
      return RegionStats.empty(total.name());
    }
    DIFFERENCE.clear();
    DIFFERENCE.addCounts(total, 1);
    DIFFERENCE.addCounts(mark.stats, -1);
    DIFFERENCE.slowCalls = mark.slowCalls;
    RegionStats calls = DIFFERENCE.stats(total.name());
    marks[regionId] = new Mark(total);
    if (calls.timedCount() == 0) {
      return calls;
    }
    if (!calls.hasHistogram()) {
      return calls.between(mark.minNanos, mark.maxNanos);
    }
    long min = extreme(mark.minNanos, calls.buckets[0], total);
    long max = extreme(mark.maxNanos, calls.buckets[calls.buckets.length - 1], total);
    return calls.between(Math.min(min, max), Math.max(min, max));
  }

  /** A write that overlaps a read leaves the cell's older extremes standing. This catches those. */
  private static long extreme(long candidate, int bucket, RegionStats total) {
    boolean fits =
        candidate >= 0 && candidate <= Buckets.MAX_NANOS && Buckets.of(candidate) == bucket;
    return fits ? candidate : total.valueIn(bucket);
  }
}

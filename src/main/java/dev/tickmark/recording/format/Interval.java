package dev.tickmark.recording.format;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.region.RegionStats;
import java.time.Instant;
import java.util.List;

/**
 * What happened in one JVM between two moments.
 *
 * @param end the wall clock at {@code endNanos}
 * @param startNanos the beginning, by that JVM's {@code System.nanoTime}
 * @param endNanos the end, by the same clock
 * @param regions the calls that ended in the interval; idle regions are left out
 * @param counters each level at the end, and each running total that is new or has changed
 * @param overhead the probes' estimated share of the process's CPU time, or {@link #UNKNOWN}
 * @param removals the methods whose probes went in this interval
 * @param notices what is new to tell the user
 */
public record Interval(
    Instant end,
    long startNanos,
    long endNanos,
    List<RegionStats> regions,
    List<CounterValue> counters,
    double overhead,
    List<Removal> removals,
    List<Notice> notices) {

  /** The overhead when nothing estimated it. It is NaN, so test with {@link Double#isNaN}. */
  public static final double UNKNOWN = Double.NaN;

  /** Keeps copies of the lists. */
  public Interval {
    regions = List.copyOf(regions);
    counters = List.copyOf(counters);
    removals = List.copyOf(removals);
    notices = List.copyOf(notices);
  }

  /** Creates an interval without counters. */
  public Interval(
      Instant end,
      long startNanos,
      long endNanos,
      List<RegionStats> regions,
      double overhead,
      List<Removal> removals,
      List<Notice> notices) {
    this(end, startNanos, endNanos, regions, List.of(), overhead, removals, notices);
  }

  /** Returns an interval of no length, at this moment, that only carries a notice. */
  public static Interval of(Notice notice) {
    long now = System.nanoTime();
    return new Interval(Instant.now(), now, now, List.of(), UNKNOWN, List.of(), List.of(notice));
  }

  /** Returns the length. */
  public long nanos() {
    return endNanos - startNanos;
  }

  /** Returns the wall clock at the beginning. */
  public Instant start() {
    return end.minusNanos(nanos());
  }

  /** Returns the same span and calls with what the agent knows about them. */
  public Interval with(double overhead, List<Removal> removals, List<Notice> notices) {
    return new Interval(end, startNanos, endNanos, regions, counters, overhead, removals, notices);
  }

  /** Returns an interval of no length and no calls, at the beginning of this one. */
  Interval withOnly(List<Removal> removals, List<Notice> notices) {
    return new Interval(start(), startNanos, startNanos, List.of(), UNKNOWN, removals, notices);
  }

  /**
   * Returns one interval that spans this and another of the same JVM, whether they follow each
   * other or overlap. Regions of the same name are merged.
   */
  public Interval plus(Interval other) {
    Summary both = new Summary();
    both.add(this);
    both.add(other);
    Interval later = other.endNanos - endNanos > 0 ? other : this;
    return new Interval(
        later.end,
        other.startNanos - startNanos < 0 ? other.startNanos : startNanos,
        later.endNanos,
        both.regions(),
        both.counters(),
        both.overhead(),
        both.removals(),
        both.notices());
  }
}

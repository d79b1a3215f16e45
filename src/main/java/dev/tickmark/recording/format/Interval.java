package dev.tickmark.recording.format;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.region.RegionStats;
import java.time.Instant;
import java.util.ArrayList;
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
 * @param trace batches of traced events, each of which can be read without any other
 */
public record Interval(
    Instant end,
    long startNanos,
    long endNanos,
    List<RegionStats> regions,
    List<CounterValue> counters,
    double overhead,
    List<Removal> removals,
    List<Notice> notices,
    List<byte[]> trace) {
  /** The overhead when nothing estimated it. It is NaN, so test with {@link Double#isNaN}. */
  public static final double UNKNOWN = Double.NaN;

  /** Says that whole batches of a trace were left out. */
  public static final Notice TRACE_CUT =
      new Notice(
          Notice.Severity.WARNING,
          "Stretches of the trace are missing: they could not be written in time");

  private static final int MAX_TRACE_BYTES = 8 << 20;

  /** Keeps copies of the lists. */
  public Interval {
    regions = List.copyOf(regions);
    counters = List.copyOf(counters);
    removals = List.copyOf(removals);
    notices = List.copyOf(notices);
    trace = List.copyOf(trace);
  }

  /** Returns an interval of these calls and counters alone. */
  public static Interval of(
      Instant end,
      long startNanos,
      long endNanos,
      List<RegionStats> regions,
      List<CounterValue> counters) {
    return new Interval(
        end, startNanos, endNanos, regions, counters, UNKNOWN, List.of(), List.of(), List.of());
  }

  /** Returns an interval of no length, at this moment, that only carries notices. */
  public static Interval of(List<Notice> notices) {
    long now = System.nanoTime();
    return of(Instant.now(), now, now, List.of(), List.of()).with(UNKNOWN, List.of(), notices);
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
    return new Interval(
        end, startNanos, endNanos, regions, counters, overhead, removals, notices, trace);
  }

  /** Returns the same interval with this trace. */
  public Interval withTrace(List<byte[]> trace) {
    return new Interval(
        end, startNanos, endNanos, regions, counters, overhead, removals, notices, trace);
  }

  /** Returns an interval of no length and no calls, at the beginning of this one. */
  public Interval withOnly(List<Removal> removals, List<Notice> notices) {
    return of(start(), startNanos, startNanos, List.of(), List.of())
        .with(UNKNOWN, removals, notices);
  }

  /**
   * Returns one interval that spans this and a later one of the same JVM. Regions of the same name
   * are merged. A trace cannot be, so past 8 MB its oldest batches go.
   */
  public Interval plus(Interval later) {
    Summary both = new Summary();
    both.add(this);
    both.add(later);
    List<byte[]> batches = new ArrayList<>(trace);
    batches.addAll(later.trace);
    long bytes = 0;
    for (int i = batches.size() - 1; i >= 0; i--) {
      if (bytes > MAX_TRACE_BYTES) {
        batches.remove(i);
        both.add(TRACE_CUT);
      } else {
        bytes += batches.get(i).length;
      }
    }
    Interval last = later.endNanos - endNanos > 0 ? later : this;
    return new Interval(
        last.end,
        later.startNanos - startNanos < 0 ? later.startNanos : startNanos,
        last.endNanos,
        both.regions(),
        both.counters(),
        both.overhead(),
        both.removals(),
        both.notices(),
        batches);
  }
}

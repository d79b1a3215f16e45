package dev.tickmark.export.trace;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Maps one process's counter to the wall clock, by straight lines between anchors that pair the
 * two. That corrects offset and drift, and never goes backwards, so nesting stays as it was.
 */
final class WallClock {
  /** More than this, and a millisecond, is no drift: one of the clocks was set. */
  private static final double MOST_DRIFT = 0.001;

  private static final long LEAST_STEP_NANOS = 1_000_000;

  final String host;

  private final NavigableMap<Long, Long> anchors = new TreeMap<>();
  private long hz = 1;
  private long[] ticks = {};
  private long[] nanos = {};
  private double[] slopes = {};

  WallClock(String host) {
    this.host = host;
  }

  /** Takes an anchor, unless one within a second would make the line between them mostly noise. */
  void anchor(long atTicks, long wallNanos, long frequencyHz) {
    hz = frequencyHz;
    Long before = anchors.floorKey(atTicks);
    Long after = anchors.ceilingKey(atTicks);
    if ((before == null || atTicks - before >= hz) && (after == null || after - atTicks >= hz)) {
      anchors.put(atTicks, wallNanos);
    }
  }

  /** Draws the lines, and returns whether a step was met. Durations run on across a step. */
  boolean fit() {
    ticks = anchors.keySet().stream().mapToLong(Long::longValue).toArray();
    long[] wall = anchors.values().stream().mapToLong(Long::longValue).toArray();
    nanos = wall.clone();
    slopes = new double[ticks.length];
    Arrays.fill(slopes, 1e9 / (double) hz);
    boolean stepped = false;
    for (int i = 1; i < ticks.length; i++) {
      double span = (double) (ticks[i] - ticks[i - 1]);
      double expected = span * 1e9 / (double) hz;
      long measured = wall[i] - wall[i - 1];
      boolean step =
          Math.abs((double) measured - expected) > MOST_DRIFT * expected + LEAST_STEP_NANOS;
      nanos[i] = nanos[i - 1] + (step ? Math.round(expected) : measured);
      slopes[i - 1] = (double) (nanos[i] - nanos[i - 1]) / span;
      slopes[i] = slopes[i - 1];
      stepped |= step;
    }
    return stepped;
  }

  /** Returns the nanoseconds since the epoch at a reading of the counter. */
  long toNanos(long reading) {
    int found = Arrays.binarySearch(ticks, reading);
    int line = found >= 0 ? found : Math.max(0, -found - 2);
    return nanos[line] + Math.round((double) (reading - ticks[line]) * slopes[line]);
  }
}

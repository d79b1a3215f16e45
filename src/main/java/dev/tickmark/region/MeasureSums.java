package dev.tickmark.region;

import dev.tickmark.counter.system.Meter;
import dev.tickmark.perthread.MemoryCap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Cell}'s running sums for one list of measures, under that cell's sequence lock. A region
 * whose measures have changed has a chain of these.
 */
final class MeasureSums {
  private static final int TOTAL = 0;
  private static final int CALLS = 1;
  private static final int WALL = 2;
  private static final int WIDTH = 3;

  /** Keeps the sums off the cache line of whatever follows them. */
  private static final int PADDING = 8;

  private final List<String> names;
  private final long[] sums;
  private final @Nullable MeasureSums earlier;

  /** The last that had these names. */
  private @Nullable Watch watch;

  private MeasureSums(List<String> names, @Nullable MeasureSums earlier) {
    this.names = names;
    this.earlier = earlier;
    sums = new long[WIDTH * names.size() + PADDING];
  }

  /** Adds a call to a chain, and returns the chain. For want of memory, the call is not covered. */
  static @Nullable MeasureSums add(
      @Nullable MeasureSums chain, Call call, int weight, long wallNanos) {
    if (chain != null && chain.watch == call.watch) {
      chain.add(call.values, weight, wallNanos);
      return chain;
    }
    return findAndAdd(chain, call, weight, wallNanos);
  }

  private static @Nullable MeasureSums findAndAdd(
      @Nullable MeasureSums chain, Call call, int weight, long wallNanos) {
    List<String> names = call.watch.meter.names();
    for (MeasureSums link = chain; link != null; link = link.earlier) {
      if (link.names.equals(names)) {
        link.watch = call.watch;
        link.add(call.values, weight, wallNanos);
        return chain;
      }
    }
    try {
      MeasureSums longer = new MeasureSums(names, chain);
      MemoryCap.charge(longer.ownBytes());
      longer.add(call.values, weight, wallNanos);
      return longer;
    } catch (OutOfMemoryError e) {
      return chain;
    }
  }

  /** Adds the whole chain to a tally. */
  void copyTo(Tally tally) {
    if (earlier != null) {
      earlier.copyTo(tally);
    }
    for (int i = 0, at = 0; i < names.size(); i++, at += WIDTH) {
      tally.add(new Measure(names.get(i), sums[at + TOTAL], sums[at + CALLS], sums[at + WALL]), 1);
    }
  }

  /** Returns what the whole chain has taken from the memory cap. */
  long bytes() {
    return ownBytes() + (earlier == null ? 0 : earlier.bytes());
  }

  private long ownBytes() {
    return 40 + (long) Long.BYTES * sums.length;
  }

  private void add(long[] values, int weight, long wallNanos) {
    if (sums.length == 2 * WIDTH + PADDING) { // the usual two, without a loop's set-up
      add(0, values[0], weight, wallNanos);
      add(WIDTH, values[1], weight, wallNanos);
      return;
    }
    for (int i = 0, at = 0; at < sums.length - PADDING; i++, at += WIDTH) {
      add(at, values[i], weight, wallNanos);
    }
  }

  private void add(int at, long value, int weight, long wallNanos) {
    if (value != Meter.UNAVAILABLE) {
      sums[at + TOTAL] += value * weight;
      sums[at + CALLS] += weight;
      sums[at + WALL] += wallNanos * weight;
    }
  }
}

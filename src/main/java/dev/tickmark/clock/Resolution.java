package dev.tickmark.clock;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/**
 * Measures the step of a clock, which is often many ticks and may be shorter than one read.
 *
 * <p>The differences between readings of a stepping clock gather in narrow clusters, one step
 * apart. A clock that shows every tick leaves no such gaps.
 */
final class Resolution {
  private static final int READINGS = 4000;
  private static final int LONGEST_DELAY = 61;
  private static final int COMMON = READINGS / 200;
  private static final int MOST_TRIES = 1_000_000;

  /** All the readings of a clock that steps in milliseconds would take many seconds. */
  private static final long PATIENCE_NANOS = 1_000_000_000;

  /** A fractional step is rounded at both readings, so one multiple shows as up to three values. */
  private static final int WIDEST_CLUSTER = 3;

  private static int busywork;

  private Resolution() {}

  /** Returns the step in the clock's own unit. */
  static double stepTicks(LongSupplier clock) {
    SortedMap<Long, Integer> differences = differences(clock);
    differences.values().removeIf(count -> count < COMMON);
    if (differences.isEmpty() || differences.containsKey(1L)) {
      return 1;
    }
    List<Double> centres = new ArrayList<>(List.of(0.0));
    double sum = 0;
    int count = 0;
    int width = 0;
    for (Map.Entry<Long, Integer> entry : differences.entrySet()) {
      sum += (double) entry.getKey() * entry.getValue();
      count += entry.getValue();
      if (++width > WIDEST_CLUSTER) {
        return 1;
      }
      if (!differences.containsKey(entry.getKey() + 1)) {
        centres.add(sum / count);
        sum = 0;
        count = 0;
        width = 0;
      }
    }
    double step = Double.MAX_VALUE;
    for (int i = 1; i < centres.size(); i++) {
      step = Math.min(step, centres.get(i) - centres.get(i - 1));
    }
    return step;
  }

  private static SortedMap<Long, Integer> differences(LongSupplier clock) {
    SortedMap<Long, Integer> differences = new TreeMap<>();
    long start = System.nanoTime();
    for (int i = 0; i < READINGS && System.nanoTime() - start < PATIENCE_NANOS; i++) {
      long first = clock.getAsLong();
      // Reads at a steady pace would pass the cost of a read off as the step.
      for (int delay = i % LONGEST_DELAY; delay > 0; delay--) {
        busywork = busywork * 31 + delay;
      }
      long second = clock.getAsLong();
      for (int tries = 0; second == first && tries < MOST_TRIES; tries++) {
        second = clock.getAsLong();
      }
      differences.merge(second - first, 1, Integer::sum);
    }
    return differences.tailMap(1L);
  }
}

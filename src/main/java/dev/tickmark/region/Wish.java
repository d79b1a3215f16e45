package dev.tickmark.region;

import dev.tickmark.counter.system.Meter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What is wanted of each call beyond its duration.
 *
 * @param slowNanos the duration from which a call is slow, or {@link #NEVER}
 */
record Wish(List<String> measures, long slowNanos) {
  static final long NEVER = Long.MAX_VALUE;
  static final Wish NOTHING = new Wish(List.of(), NEVER);

  /** Leaves room for those that are implied. */
  static final int MAX_MEASURES = Meter.MAX_MEASURES - 2;

  boolean isEmpty() {
    return measures.isEmpty() && slowNanos == NEVER;
  }

  /** Returns a wish that fulfils both, with each measure once and under its usual name. */
  Wish plus(Wish other) {
    long slow = Math.min(slowNanos, other.slowNanos);
    Set<String> names = new LinkedHashSet<>();
    for (List<String> wanted : List.of(slow == NEVER ? measures : withCpu(), other.measures)) {
      for (String measure : wanted) {
        String name = Meter.usualName(measure);
        names.addAll(name.equals(Measure.CPU) ? List.of(name, Measure.SWITCHES) : List.of(name));
      }
    }
    return new Wish(
        List.copyOf(names).subList(0, Math.min(names.size(), Meter.MAX_MEASURES)), slow);
  }

  /** Without CPU time, nothing can be said of why a call was slow. */
  private List<String> withCpu() {
    Set<String> names = new LinkedHashSet<>(List.of(Measure.CPU));
    names.addAll(measures);
    return List.copyOf(names);
  }
}

package dev.tickmark.region;

import dev.tickmark.counter.library.Catalog;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * How the agent asks for measures and slow calls, of its own methods and of the regions in an
 * application's copy of the library. Applications have no use for it.
 *
 * <p>Agents of other versions call these methods by reflection, so they cannot change.
 */
public final class AgentWishes {
  /** The most measures that can be asked for at once. */
  public static final int MAX_MEASURES = Wish.MAX_MEASURES;

  private static final ToLongFunction<String> COUNTERS = Catalog::threadValue;

  private AgentWishes() {}

  /**
   * Watches the regions whose names pass a test, until the result is run.
   *
   * @param slowNanos the duration from which a call is slow, or {@code Long.MAX_VALUE}
   */
  public static Runnable watch(Predicate<String> names, List<String> measures, long slowNanos) {
    return Watches.demand(names, new Wish(List.copyOf(measures), slowNanos));
  }

  /** Returns this copy's counters, as a thread sees them. The result lives as long as the copy. */
  public static ToLongFunction<String> counters() {
    return COUNTERS;
  }
}

package dev.tickmark.counter;

import dev.tickmark.counter.library.Catalog;

/**
 * A named count that any thread may add to, at about the cost of adding to a field.
 *
 * <pre>{@code
 * static final Counter HITS = Counter.named("cache::hits");
 *
 * HITS.increment();
 * }</pre>
 *
 * <p>Counts are exact, and wrap as a {@code long} does. Adding takes no lock and throws nothing.
 */
public interface Counter {
  /**
   * Returns the counter of this name, which is created on first use. Keep it in a constant. What
   * comes before the first {@code ::} names its {@link Library}.
   *
   * <p>A name has 1 to 2,048 characters, and there is room for 65,535 names. Past either limit, or
   * if another kind of event has the name, this logs one warning and returns the counter {@code
   * (other counters)}, so that nothing goes uncounted.
   */
  static Counter named(String name) {
    return Catalog.counter(name);
  }

  /** Returns the name. */
  String name();

  /** Adds 1. */
  void increment();

  /** Adds an amount, which may be negative. */
  void add(long amount);

  /** Returns the sum of what was added since the last reset. It visits every thread that counts. */
  long value();

  /** Sets the value to 0. A running {@link EventSet} still sees all that was added. */
  void reset();
}

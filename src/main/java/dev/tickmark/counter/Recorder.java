package dev.tickmark.counter;

import java.util.List;

/**
 * A series of values, which readers see as the events {@code NAME:CNT}, {@code :MIN}, {@code :Q1},
 * {@code :MED}, {@code :Q3} and {@code :MAX}. The quantile p is {@code sorted[n * p / 100]}.
 *
 * <p>The count and the extremes are always exact. Past 4,096 values, or the memory cap, quartiles
 * come from a uniform sample. Any thread may record; doing so takes a brief lock.
 *
 * @see Library#recorder
 */
public interface Recorder {
  /** Adds a value. */
  void record(long value);

  /** Adds a value, unless it is NaN. From then on the whole series reads as doubles. */
  void record(double value);

  /** Returns the values that are kept: all of them in order, until there are too many. */
  List<Number> values();

  /** Forgets all values. */
  void reset();
}

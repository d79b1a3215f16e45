package dev.tickmark.counter.library;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import org.jspecify.annotations.Nullable;

/**
 * A library's event over some span of time, for snapshots and recordings.
 *
 * @param name the full name
 * @param reading for a {@link Mode#DELTA} event its change, else its value at the end
 */
public record CounterValue(String name, Mode mode, Reading reading) {
  /** Returns a {@code Long} or a {@code Double}, or null if it is unavailable. */
  public @Nullable Number value() {
    return reading.value();
  }

  /** Returns the value over this span and a later one. */
  public CounterValue followedBy(CounterValue later) {
    if (mode == Mode.INSTANT || later.mode == Mode.INSTANT || !reading.isAvailable()) {
      return later;
    }
    // A change that could not be read is part of the next that can.
    return later.value() == null ? this : new CounterValue(name, mode, reading.plus(later.reading));
  }
}

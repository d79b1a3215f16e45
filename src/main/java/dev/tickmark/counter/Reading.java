package dev.tickmark.counter;

import dev.tickmark.counter.library.Numbers;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * One event's value, or the reason that it has none.
 *
 * @param value a {@code Long} or a {@code Double}; null if unavailable
 * @param scaled whether the value is an estimate, because the event had to share a hardware counter
 * @param unavailableReason why there is no value, and what to do about it
 */
public record Reading(@Nullable Number value, boolean scaled, @Nullable String unavailableReason) {
  /** Returns an exact reading. */
  public static Reading of(Number value) {
    return new Reading(value, false, null);
  }

  /** Returns a reading that has no value. */
  public static Reading unavailable(String reason) {
    return new Reading(null, false, reason);
  }

  /** Returns whether there is a value. */
  public boolean isAvailable() {
    return value != null;
  }

  /** Returns the value, or throws {@link NoSuchElementException} with the reason. */
  public long longValue() {
    return present().longValue();
  }

  /** Returns the value, or throws {@link NoSuchElementException} with the reason. */
  public double doubleValue() {
    return present().doubleValue();
  }

  /** Returns the sum, which is unavailable or scaled if either part is. */
  public Reading plus(Reading other) {
    if (value == null || other.value == null) {
      return value == null ? this : other;
    }
    return new Reading(Numbers.sum(value, other.value), scaled || other.scaled, null);
  }

  @Override
  public String toString() {
    return value == null
        ? "unavailable: " + unavailableReason
        : value + (scaled ? " (scaled)" : "");
  }

  private Number present() {
    if (value == null) {
      throw new NoSuchElementException(unavailableReason);
    }
    return value;
  }
}

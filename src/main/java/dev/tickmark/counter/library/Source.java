package dev.tickmark.counter.library;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import java.util.Map;
import java.util.function.Supplier;

/** What stands behind a name in the {@link Catalog}. */
public abstract class Source {
  /** What {@link #threadValue} returns where it has none. */
  public static final long NO_VALUE = Long.MIN_VALUE;

  static final Reading SWITCHED_OFF =
      Reading.unavailable("its library is switched off; Library.setEnabled switches it on");

  final Mode mode;
  volatile String description = "";
  volatile boolean enabled = true;

  Source(Mode mode) {
    this.mode = mode;
  }

  /** Returns the value, with what {@link #discarded} holds still in it. */
  abstract Reading read();

  /** Begins a read that may take time, so that a caller can wait for many at once. */
  Supplier<Reading> beginRead() {
    Reading reading = read();
    return () -> reading;
  }

  /** Returns how much resets have taken away. A reader of changes goes on as if they had not. */
  long discarded() {
    return 0;
  }

  /** Returns the further events that this one stands for, by the suffix of their names. */
  Map<String, Source> parts() {
    return Map.of();
  }

  /** Gives back the memory of an event that is not in the catalog, and will never be again. */
  void release() {}

  void setEnabled(boolean enabled) {
    this.enabled = enabled;
  }

  /** Sets the value, or returns false if it is read-only. */
  public boolean write(Number value) {
    return false;
  }

  /** Returns whether {@link #threadValue} can ever have a value. */
  public boolean isMeasurable() {
    return false;
  }

  /**
   * Returns a value whose changes belong to the calling thread's work, or {@link #NO_VALUE}. It
   * does not allocate, wait, or run the library's code.
   */
  public long threadValue() {
    return NO_VALUE;
  }
}

package dev.tickmark.counter.library;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** A library's own {@code AtomicLong}. Its {@code get} is final, so reading it cannot go wrong. */
public final class Variable extends Source {
  private final AtomicLong variable;

  /** Wraps a variable. */
  public Variable(Mode mode, AtomicLong variable) {
    super(mode);
    this.variable = Objects.requireNonNull(variable, "variable");
  }

  @Override
  Reading read() {
    return enabled ? Reading.of(variable.get()) : SWITCHED_OFF;
  }

  @Override
  public boolean isMeasurable() {
    return true;
  }

  @Override
  public long threadValue() {
    return enabled ? variable.get() : NO_VALUE;
  }
}

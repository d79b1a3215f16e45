package dev.tickmark.counter.library;

/** Arithmetic that keeps integers exact, and turns to doubles once either operand is one. */
public final class Numbers {
  private Numbers() {}

  /** Returns {@code a + b}. */
  public static Number sum(Number a, Number b) {
    if (areWhole(a, b)) {
      return a.longValue() + b.longValue();
    }
    return a.doubleValue() + b.doubleValue();
  }

  static Number difference(Number a, Number b) {
    if (areWhole(a, b)) {
      return a.longValue() - b.longValue();
    }
    return a.doubleValue() - b.doubleValue();
  }

  static Number min(Number a, Number b) {
    if (areWhole(a, b)) {
      return Math.min(a.longValue(), b.longValue());
    }
    return Math.min(a.doubleValue(), b.doubleValue());
  }

  static Number max(Number a, Number b) {
    if (areWhole(a, b)) {
      return Math.max(a.longValue(), b.longValue());
    }
    return Math.max(a.doubleValue(), b.doubleValue());
  }

  private static boolean areWhole(Number a, Number b) {
    return !(a instanceof Double
        || a instanceof Float
        || b instanceof Double
        || b instanceof Float);
  }
}

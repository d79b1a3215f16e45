package dev.tickmark.region;

/**
 * The figures of a region that add up, as indexes into an array. They wrap on overflow, which keeps
 * the difference between two readings right; {@link RegionStats} never shows a wrapped one.
 */
final class Sum {
  static final int COUNT = 0;
  static final int TIMED = 1;
  static final int ERRORS = 2;
  static final int CLAMPED = 3;

  /** Timed calls that are missing from the histogram for want of memory. */
  static final int UNBUCKETED = 4;

  static final int TOTAL_NANOS = 5;

  /** The part of the total that was spent in nested regions. */
  static final int NESTED_NANOS = 6;

  static final int LENGTH = 7;

  private Sum() {}
}

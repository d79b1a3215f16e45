package dev.tickmark.region;

/**
 * The histogram's scale. Durations under 128 ns have a bucket each. Above that, each power of two
 * is a page of 64 equal buckets, so a bucket's midpoint is within 1/128 of anything in it.
 */
final class Buckets {
  static final int PAGE_BITS = 6;
  static final int PAGE_SIZE = 1 << PAGE_BITS;
  static final int PAGES = 47;
  static final int COUNT = PAGES * PAGE_SIZE;

  /** The longest duration with a bucket: a little over 52 days. */
  static final long MAX_NANOS = (1L << (PAGES - 1 + PAGE_BITS)) - 1;

  private Buckets() {}

  /** Returns the bucket of a duration between 0 and {@link #MAX_NANOS}. */
  static int of(long nanos) {
    int shift = 63 - PAGE_BITS - Long.numberOfLeadingZeros(nanos | PAGE_SIZE);
    return (shift << PAGE_BITS) + (int) (nanos >>> shift);
  }

  static long midpoint(int bucket) {
    int shift = Math.max(0, (bucket >>> PAGE_BITS) - 1);
    long lowest = (long) (bucket - (shift << PAGE_BITS)) << shift;
    return lowest + (1L << shift >>> 1);
  }
}

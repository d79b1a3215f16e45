package dev.tickmark.region;

import static dev.tickmark.trace.buffer.Decoding.require;

import dev.tickmark.trace.buffer.Varints;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A region's figures, less its name, as they stand in a recording. It is public for the sake of
 * Tickmark's other packages; applications have no use for it.
 *
 * <pre>
 * varint  n, then n sums in the order of {@link Sum}
 * varint  minimum + 1, varint maximum + 1; 0 for none
 * varint  a bit for each page that holds calls
 * u64     for each such page, a bit for each bucket that holds calls
 * varint  for each such bucket, its count
 * </pre>
 *
 * <p>Bitmaps, unlike runs of zeros, decode without a branch that depends on the data.
 */
public final class StatsCodec {

  /** Far more calls than one JVM can make in an interval, and few enough to add up safely. */
  private static final long MAX_CALLS = 1L << 50;

  private StatsCodec() {}

  /** Returns the most that {@link #encode} can write. */
  public static int maxBytes(RegionStats stats) {
    return Varints.MAX_BYTES * (Sum.LENGTH + 4 + stats.buckets.length) + Long.BYTES * Buckets.PAGES;
  }

  /** Writes the figures at the buffer's position. */
  public static void encode(RegionStats stats, ByteBuffer out) {
    Varints.put(out, Sum.LENGTH);
    for (long sum : stats.sums) {
      Varints.put(out, sum);
    }
    Varints.put(out, stats.minNanos == Long.MAX_VALUE ? 0 : stats.minNanos + 1);
    Varints.put(out, stats.maxNanos + 1);
    long pages = 0;
    long[] bitmaps = new long[Buckets.PAGES];
    for (char bucket : stats.buckets) {
      pages |= 1L << (bucket >>> Buckets.PAGE_BITS);
      bitmaps[bucket >>> Buckets.PAGE_BITS] |= 1L << (bucket % Buckets.PAGE_SIZE);
    }
    Varints.put(out, pages);
    for (; pages != 0; pages &= pages - 1) {
      out.putLong(bitmaps[Long.numberOfTrailingZeros(pages)]);
    }
    for (long count : stats.counts) {
      Varints.put(out, count);
    }
  }

  /**
   * Reads figures from the position of a buffer that has an array.
   *
   * @throws IllegalArgumentException if no region could have these figures
   * @throws BufferUnderflowException if they are cut short
   */
  public static RegionStats decode(String name, ByteBuffer in) {
    long[] sums = sums(in);
    long min = Varints.get(in) - 1;
    long max = Varints.get(in) - 1;
    boolean inOrder = 0 <= min && min <= max && max <= Buckets.MAX_NANOS;
    require(inOrder || (min == -1 && max == -1), "minimum or maximum");
    char[] buckets = buckets(in);
    require(inOrder || buckets.length == 0 || sums[Sum.UNBUCKETED] > 0, "histogram");
    long[] counts = counts(in, buckets.length);
    return new RegionStats(name, sums, min < 0 ? Long.MAX_VALUE : min, max, buckets, counts);
  }

  /** Returns decoded figures with the details that a recording stores beside them. */
  public static RegionStats with(RegionStats stats, List<Measure> measures, List<SlowCall> slow) {
    return stats.with(measures, slow);
  }

  /** Returns the name of the region that a trace knows by this id. */
  public static String regionName(int id) {
    return Registry.get(id).name();
  }

  private static long[] sums(ByteBuffer in) {
    long[] sums = new long[Sum.LENGTH];
    long length = Varints.get(in);
    for (int i = 0; i < length; i++) {
      long sum = Varints.get(in);
      if (i < Sum.LENGTH) {
        sums[i] = sum;
      }
    }
    long count = sums[Sum.COUNT];
    require(count <= MAX_CALLS, "count");
    for (int i = Sum.COUNT; i <= Sum.UNBUCKETED; i++) {
      require(sums[i] >= 0 && sums[i] <= count, "count");
    }
    return sums;
  }

  private static char[] buckets(ByteBuffer in) {
    long pages = Varints.get(in);
    require(pages >>> Buckets.PAGES == 0, "bucket");
    int start = in.position();
    int size = 0;
    for (int i = Long.bitCount(pages); i > 0; i--) {
      size += Long.bitCount(in.getLong());
    }
    in.position(start);
    char[] buckets = new char[size];
    for (int i = 0; pages != 0; pages &= pages - 1) {
      int first = Long.numberOfTrailingZeros(pages) * Buckets.PAGE_SIZE;
      for (long bitmap = in.getLong(); bitmap != 0; bitmap &= bitmap - 1) {
        buckets[i++] = (char) (first + Long.numberOfTrailingZeros(bitmap));
      }
    }
    return buckets;
  }

  /** Most of a recording is counts of one byte, so those bypass the buffer's bookkeeping. */
  private static long[] counts(ByteBuffer in, int size) {
    long[] counts = new long[size];
    byte[] bytes = in.array();
    for (int i = 0; i < size; ) {
      int shift = in.arrayOffset() + in.position() - i;
      int first = i;
      for (int end = Math.min(size, i + in.remaining()); i < end && bytes[shift + i] > 0; i++) {
        counts[i] = bytes[shift + i];
      }
      in.position(in.position() + i - first);
      if (i < size) {
        long count = Varints.get(in);
        require(count > 0 && count <= MAX_CALLS, "count in a bucket");
        counts[i++] = count;
      }
    }
    return counts;
  }
}

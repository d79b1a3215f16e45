package dev.tickmark.trace.buffer;

import java.nio.ByteBuffer;

/**
 * Unsigned numbers in seven bits a byte, the lowest first; a byte's top bit says that more follow.
 */
public final class Varints {
  /** The length of the longest. */
  public static final int MAX_BYTES = 10;

  private Varints() {}

  /** Writes a number at the position of a buffer that has an array. */
  public static void put(ByteBuffer out, long value) {
    int offset = out.arrayOffset();
    out.position(put(out.array(), offset + out.position(), value) - offset);
  }

  /** Writes a number into an array, and returns the index after it. */
  static int put(byte[] out, int at, long value) {
    for (; value >>> 7 != 0; value >>>= 7) {
      out[at++] = (byte) (value | 0x80);
    }
    out[at] = (byte) value;
    return at + 1;
  }

  /** Reads a number, or throws {@code IllegalArgumentException} if it is too long. */
  public static long get(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new IllegalArgumentException("a number of more than 64 bits");
  }
}

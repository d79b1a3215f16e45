package dev.tickmark.export.trace;

import java.nio.ByteBuffer;

/**
 * One event, as it is sorted.
 *
 * @param kind a kind of {@link dev.tickmark.trace.buffer.TraceEvent}, or {@link #COUNT}
 * @param node the index of its container
 * @param name its number among the {@link Names}
 * @param end for a call or a state, when it ended; for one end of a link, what {@link Links} says
 * @param order its rank among what its container does at the same time
 */
record Mark(int kind, int node, int name, long time, long end, long order, long value) {
  /** A variable whose value is a whole number, kept exactly. */
  static final int COUNT = 100;

  static final int BYTES = 1 + 2 * Integer.BYTES + 4 * Long.BYTES;

  static Mark read(ByteBuffer in) {
    return new Mark(
        in.get(), in.getInt(), in.getInt(), in.getLong(), in.getLong(), in.getLong(), in.getLong());
  }

  void write(ByteBuffer out) {
    out.put((byte) kind)
        .putInt(node)
        .putInt(name)
        .putLong(time)
        .putLong(end)
        .putLong(order)
        .putLong(value);
  }
}

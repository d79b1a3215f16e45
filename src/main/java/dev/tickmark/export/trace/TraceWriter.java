package dev.tickmark.export.trace;

import java.io.IOException;
import java.util.List;

/** A format of traces. Calls come in the order of their times, which are nanoseconds. */
abstract class TraceWriter {
  /** The lane of states that nest. Any other holds one state at a time. */
  static final int NESTED = 0;

  /** Is called first, with every container, parents before children. */
  abstract void open(List<Node> nodes) throws IOException;

  abstract void push(Node node, int lane, String state, long time, long end) throws IOException;

  abstract void pop(Node node, int lane, long time) throws IOException;

  abstract void variable(Node node, String name, long time, Number value) throws IOException;

  abstract void instant(Node node, String name, long time) throws IOException;

  /** Writes one end of a link, whose key no other link has. */
  abstract void link(boolean start, Node from, Node to, String label, long key, long time)
      throws IOException;

  abstract void close() throws IOException;

  /** Appends {@code number / one} as a decimal, in any locale. {@code one} is a power of ten. */
  static StringBuilder appendScaled(StringBuilder out, long number, long one) {
    int point = out.append(number / one).length();
    out.append(one + number % one).setCharAt(point, '.');
    return out;
  }
}

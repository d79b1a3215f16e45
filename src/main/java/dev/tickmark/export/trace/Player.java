package dev.tickmark.export.trace;

import dev.tickmark.trace.buffer.CallRing;
import dev.tickmark.trace.buffer.TraceEvent;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Plays sorted marks to a writer, and ends each state when its time comes.
 *
 * <p>A state that does not nest in those around it, such as a token's call, goes to the first free
 * lane beside them. So whatever was recorded, every stack that is written is sound.
 */
final class Player {
  private static final class Open implements Comparable<Open> {
    final Node node;
    final int lane;
    final long end;

    /** For a pushed state, how many were around it; -1 for a call. */
    final long depth;

    final long serial;
    boolean closed;

    Open(Node node, int lane, long end, long depth, long serial) {
      this.node = node;
      this.lane = lane;
      this.end = end;
      this.depth = depth;
      this.serial = serial;
    }

    @Override
    public int compareTo(Open other) {
      if (end != other.end || (depth < 0) != (other.depth < 0)) {
        return end != other.end ? Long.compare(end, other.end) : Long.compare(depth, other.depth);
      }
      return Long.compare(other.serial, serial);
    }
  }

  private static final class Lanes {
    final Deque<Open> nested = new ArrayDeque<>(4);
    final BitSet taken = new BitSet();
  }

  private final TraceWriter out;
  private final Tree tree;
  private final Names names;
  private final Map<Node, Lanes> lanes = new HashMap<>();
  private final PriorityQueue<Open> open = new PriorityQueue<>();

  /** Links are numbered anew as they come, so that a simulation's keys are the same in each run. */
  private final Map<Long, Long> linksInFlight = new HashMap<>();

  private long links;
  private long serial;

  Player(TraceWriter out, Tree tree, Names names) {
    this.out = out;
    this.tree = tree;
    this.names = names;
  }

  void play(Mark mark) throws IOException {
    // A pushed state may hold others of no length at its very end, which only their depth tells.
    while (!open.isEmpty()
        && open.element().end - mark.time() < (open.element().depth < 0 ? 1 : 0)) {
      close(open.remove());
    }
    Node node = tree.get(mark.node());
    String name = names.get(mark.name());
    switch (mark.kind()) {
      case TraceEvent.CALL -> push(node, name, mark, -1, mark.value() != CallRing.TOKEN);
      case TraceEvent.STATE -> push(node, name, mark, Math.max(0, mark.value()), true);
      case TraceEvent.VARIABLE ->
          out.variable(node, name, mark.time(), Double.longBitsToDouble(mark.value()));
      case Mark.COUNT -> out.variable(node, name, mark.time(), mark.value());
      case TraceEvent.SEND ->
          out.link(true, node, tree.get((int) mark.end()), name, key(mark), mark.time());
      case TraceEvent.RECEIVE ->
          out.link(false, tree.get((int) mark.end()), node, name, key(mark), mark.time());
      default -> out.instant(node, name, mark.time());
    }
  }

  void finish() throws IOException {
    while (!open.isEmpty()) {
      close(open.remove());
    }
    out.close();
  }

  private void push(Node node, String name, Mark mark, long depth, boolean mayNest)
      throws IOException {
    Lanes own = lanes(node);
    Open top;
    while ((top = own.nested.peek()) != null && top.end <= mark.time() && top.depth >= depth) {
      close(top);
    }
    boolean nests = mayNest && (top == null || top.end >= mark.end());
    int lane = nests ? TraceWriter.NESTED : own.taken.nextClearBit(TraceWriter.NESTED + 1);
    Open state = new Open(node, lane, mark.end(), depth, serial++);
    if (nests) {
      own.nested.push(state);
    } else {
      own.taken.set(lane);
    }
    open.add(state);
    out.push(node, lane, name, mark.time(), mark.end());
  }

  private void close(Open state) throws IOException {
    Lanes own = lanes(state.node);
    while (!state.closed) {
      Open innermost = state.lane == TraceWriter.NESTED ? own.nested.pop() : state;
      innermost.closed = true;
      own.taken.clear(innermost.lane);
      out.pop(innermost.node, innermost.lane, innermost.end);
    }
  }

  private Lanes lanes(Node node) {
    return lanes.computeIfAbsent(node, unused -> new Lanes());
  }

  private long key(Mark end) {
    Long known = linksInFlight.remove(end.value());
    if (known != null) {
      return known;
    }
    linksInFlight.put(end.value(), ++links);
    return links;
  }
}

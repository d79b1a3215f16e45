package dev.tickmark.export.trace;

import static dev.tickmark.trace.buffer.Decoding.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.perthread.NameLimit;
import dev.tickmark.recording.format.Header;
import dev.tickmark.trace.buffer.CallRing;
import dev.tickmark.trace.buffer.Chunk;
import dev.tickmark.trace.buffer.Place;
import dev.tickmark.trace.buffer.TraceEvent;
import dev.tickmark.trace.buffer.Varints;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads what a {@link dev.tickmark.trace.buffer.Backlog} wrote for one interval. */
final class Batch {
  /**
   * Takes the events. Their times are readings of the process's counter, unless on another clock.
   */
  interface Visitor {
    void visit(Mark event, boolean ownClock) throws IOException;
  }

  private record Where(Node node, boolean ownClock) {}

  /** Whether it was the CPU's counter that was read. Two copies in one JVM need not agree. */
  final boolean counter;

  final long frequencyHz;
  final long anchorTicks;
  final long anchorWallNanos;
  final long dropped;

  private final ByteBuffer in;
  private final Header run;
  private final Tree tree;
  private final Names names;

  /** For each tag, 1 more than the number of its name; 0 until it is met. */
  private int[] regions = {};

  private final List<String> words = new ArrayList<>();
  private final List<Where> places = new ArrayList<>();
  private long lastStart;

  /** Reads the head. This and {@link #read} throw as the decoder of intervals does. */
  Batch(byte[] bytes, Header run, Tree tree, Names names) {
    this.run = run;
    this.tree = tree;
    this.names = names;
    in = ByteBuffer.wrap(bytes);
    counter = in.get() != 0;
    frequencyHz = in.getLong();
    anchorTicks = in.getLong();
    anchorWallNanos = in.getLong();
    dropped = Varints.get(in);
    require(frequencyHz > 0 && dropped >= 0, "trace");
  }

  void read(Visitor visitor) throws IOException {
    Map<Integer, String> named = new HashMap<>();
    for (int left = number(NameLimit.MAX_NAMES + 1); left > 0; left--) {
      int id = number(NameLimit.MAX_NAMES);
      named.put(id, text());
    }
    while (in.hasRemaining()) {
      int kind = number(Chunk.BEGIN + 1);
      if (kind == Chunk.BEGIN) {
        words.clear();
        places.clear();
        lastStart = 0;
      } else if (kind == Chunk.CALLS) {
        Node thread = place(0).node();
        for (int left = number(in.remaining()); left > 0; left--) {
          long start = start();
          call(thread, start, start + Varints.get(in), Varints.get(in), named, visitor);
        }
      } else {
        event(kind, named, visitor);
      }
    }
  }

  private void event(int kind, Map<Integer, String> named, Visitor visitor) throws IOException {
    Where where = place(0);
    String name = word();
    long start = start();
    long end = start + Varints.get(in);
    long order = Varints.get(in);
    long value = Varints.get(in);
    require(end - start >= 0 && where.node().parent != null, "trace");
    require(
        kind != TraceEvent.VARIABLE || Double.isFinite(Double.longBitsToDouble(value)), "trace");
    if (kind == TraceEvent.CALL) {
      call(where.node(), start, end, value, named, visitor);
    } else if (kind != TraceEvent.CREATE) {
      visitor.visit(
          new Mark(kind, where.node().index, names.number(name), start, end, order, value),
          where.ownClock());
    }
  }

  private void call(
      Node thread, long start, long end, long tag, Map<Integer, String> named, Visitor visitor)
      throws IOException {
    require(
        tag >= 0
            && tag >>> CallRing.FLAG_BITS < NameLimit.MAX_NAMES
            && end - start >= 0
            && thread.parent != null,
        "trace");
    if (tag >= regions.length) {
      regions = Arrays.copyOf(regions, 2 * (int) tag + 1);
    }
    if (regions[(int) tag] == 0) {
      String name = named.get((int) tag >>> CallRing.FLAG_BITS);
      if (name == null) {
        return;
      }
      regions[(int) tag] =
          1 + names.number((tag & CallRing.FAILED) == 0 ? name : name + " (failed)");
    }
    visitor.visit(
        new Mark(
            TraceEvent.CALL,
            thread.index,
            regions[(int) tag] - 1,
            start,
            end,
            0,
            tag & CallRing.TOKEN),
        false);
  }

  private long start() {
    long zigzag = Varints.get(in);
    lastStart += zigzag >>> 1 ^ -(zigzag & 1);
    return lastStart;
  }

  private Where place(int depth) {
    require(depth <= Place.MAX_DEPTH, "trace");
    int number = number(places.size() + 2);
    if (number != 1) {
      return number == 0 ? new Where(tree.root(), false) : places.get(number - 2);
    }
    Node parent = place(depth + 1).node();
    String type = word();
    String name = word();
    long threadId = Varints.get(in);
    Node node =
        threadId == Place.NO_THREAD
            ? tree.child(parent, type, name, name)
            : tree.thread(run, threadId, name);
    Where where = new Where(node, number(2) == 1);
    places.add(where);
    return where;
  }

  private String word() {
    int number = number(words.size() + 1);
    if (number == 0) {
      words.add(text());
    }
    return words.get((number == 0 ? words.size() : number) - 1);
  }

  private String text() {
    byte[] utf8 = new byte[number(in.remaining())];
    in.get(utf8);
    return new String(utf8, UTF_8);
  }

  private int number(int bound) {
    long number = Varints.get(in);
    require(number >= 0 && number < bound, "trace");
    return (int) number;
  }
}

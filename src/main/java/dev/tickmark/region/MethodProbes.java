package dev.tickmark.region;

import dev.tickmark.clock.Cycles;

/**
 * What the agent's instrumented methods call. It is not part of the library.
 *
 * <pre>{@code
 * Object thread = thread();
 * long mark = mark(thread);
 * long token = enter(thread, id);
 * ...                                   // the method's own code
 * exit(thread, id, mark, token);        // or fail(...) if it throws
 * }</pre>
 *
 * <p>A method may be timed on a random one in 2<sup>shift</sup> of its calls, each of which then
 * stands for that many in the total, in the histogram, and in the caller's nested time. An untimed
 * call is counted, and hides its own callees from its caller, since a timed call already stands for
 * them. The token keeps the shift beside the clock's reading, in case it changes during the call:
 *
 * <pre>
 *  63                          6     5     4     0
 * +-----------------------------+---------+-------+
 * |  the reading's low 58 bits  | watched | shift |
 * +-----------------------------+---------+-------+
 * </pre>
 */
public final class MethodProbes {
  /** The sparsest sampling: one call in 65,536. */
  public static final int MAX_SHIFT = 16;

  private static final int TAG_BITS = 6;
  private static final long WATCHED = 1 << 5;
  private static final long SHIFT_MASK = WATCHED - 1;
  private static final long UNTIMED = SHIFT_MASK;
  private static final long MUTED = SHIFT_MASK - 1;

  /** For each method, 2^shift - 1. A thread may see a change late, which does no harm. */
  private static final char[] SAMPLING_MASKS = new char[Registry.MAX_REGIONS];

  private static long emptyCallNanos;

  static {
    // Once JDK methods have probes, a class that loads inside a probe could call the probe again.
    Rehearsal.perform();
  }

  private MethodProbes() {}

  /** Returns the id of the row of this name, or -1 if there is no room for another. */
  public static int register(String name) {
    Region region = Registry.find(name);
    if (region == null) {
      return -1;
    }
    Watches.apply(region);
    return region.id;
  }

  /** Returns about what its measures add to the cost of each timed call of a method. */
  public static double measuringNanos(int id) {
    Watch watch = Registry.get(id).watch;
    return watch == null ? 0 : watch.costNanos();
  }

  /** Receives a method's running figures, which may disagree by a call that is just ending. */
  public interface Visitor {
    /** Takes one method's figures. */
    void visit(int id, String name, long count, long timedCount, long selfNanos);
  }

  /** Shows the visitor each method that has been called. Far cheaper than a snapshot. */
  public static void glance(Visitor visitor) {
    long[] sums = new long[Sum.LENGTH];
    for (Region method : Registry.all()) {
      method.cells.glance(sums);
      if (sums[Sum.COUNT] > 0) {
        long selfNanos = sums[Sum.TOTAL_NANOS] - sums[Sum.NESTED_NANOS];
        visitor.visit(method.id, method.name(), sums[Sum.COUNT], sums[Sum.TIMED], selfNanos);
      }
    }
  }

  /** Has the method timed on one call in 2^shift. */
  public static void sample(int id, int shift) {
    SAMPLING_MASKS[id] = (char) ((1 << shift) - 1);
  }

  /**
   * Says what a call that does nothing reads as. That much of a timed call is the clock's, and is
   * not charged to the untimed calls that it stands for.
   */
  public static void setEmptyCallNanos(long nanos) {
    emptyCallNanos = nanos;
  }

  /** Sets whether the calling thread's calls are ignored, and returns whether they were. */
  public static boolean mute(boolean muted) {
    ThreadRegions thread = ThreadRegions.TABLE.current();
    boolean was = thread.muted;
    thread.muted = muted;
    return was;
  }

  /** Returns the calling thread's state. */
  public static Object thread() {
    return ThreadRegions.TABLE.current();
  }

  /** Returns the thread's place in the nesting. */
  public static long mark(Object thread) {
    return ((ThreadRegions) thread).coveredNanos;
  }

  /** Begins a call, and returns its token. */
  public static long enter(Object state, int id) {
    ThreadRegions thread = (ThreadRegions) state;
    if (thread.muted) {
      return MUTED;
    }
    int mask = SAMPLING_MASKS[id];
    if (mask != 0) {
      // Knuth's MMIX generator. Its low bits are poor, so the top sixteen decide.
      thread.random = thread.random * 6364136223846793005L + 1442695040888963407L;
      if ((thread.random >>> 48 & mask) != 0) {
        return UNTIMED;
      }
    }
    Watch watch = Registry.get(id).watch;
    long stamp = watch == null ? Cycles.now() << TAG_BITS : beginWatched(thread, id, watch);
    return stamp | Integer.bitCount(mask);
  }

  /** Measuring runs JDK methods that may have probes of their own, so the thread is muted. */
  private static long beginWatched(ThreadRegions thread, int id, Watch watch) {
    thread.muted = true;
    try {
      return thread.watched().methods.begin(watch, id, thread) << TAG_BITS | WATCHED;
    } catch (OutOfMemoryError e) {
      return Cycles.now() << TAG_BITS;
    } finally {
      thread.muted = false;
    }
  }

  /** Ends a call that returns. */
  public static void exit(Object thread, int id, long mark, long token) {
    end((ThreadRegions) thread, id, mark, token, 0);
  }

  /** Ends a call that throws. */
  public static void fail(Object thread, int id, long mark, long token) {
    end((ThreadRegions) thread, id, mark, token, Cell.FAILED);
  }

  private static void end(ThreadRegions thread, int id, long mark, long token, int flags) {
    if (token == UNTIMED) {
      thread.coveredNanos = mark;
      thread.addUntimed(id, flags != 0);
    } else if (token != MUTED) {
      endTimed(thread, id, mark, token, flags);
    }
  }

  private static void endTimed(ThreadRegions thread, int id, long mark, long token, int flags) {
    long end = Cycles.now();
    long ticks = (end - (token >> TAG_BITS)) << TAG_BITS >> TAG_BITS;
    long measured = Cycles.nanosBetween(end - ticks, end);
    long nanos = Cell.clamp(measured);
    int shift = (int) (token & SHIFT_MASK);
    long total = nanos;
    if (shift != 0) {
      total += Math.max(0, nanos - emptyCallNanos) * ((1L << shift) - 1);
    }
    long nested = (thread.coveredNanos - mark) << shift;
    thread.coveredNanos = mark + total;
    ThreadRegions.trace(thread, end - ticks, end, id, flags);
    flags |= nanos == measured ? 0 : Cell.CLAMPED;
    if ((token & WATCHED) == 0) {
      thread.add(id, nanos, 1 << shift, total, nested, flags, null);
      return;
    }
    boolean wasMuted = thread.muted;
    thread.muted = true;
    try {
      Call call = thread.watched().methods.pop(end - ticks);
      if (call != null) {
        call.end(end, nanos, thread, null);
        call.watch.keepIfSlow(id, nanos, call);
      }
      thread.add(id, nanos, 1 << shift, total, nested, flags, call);
    } finally {
      thread.muted = wasMuted;
    }
  }
}

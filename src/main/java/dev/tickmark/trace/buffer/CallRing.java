package dev.tickmark.trace.buffer;

import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.perthread.Padded;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One thread's finished calls, on their way to the {@link Tracer}. A call is one entry, written at
 * its end, so losing any of them leaves the nesting of the others whole.
 *
 * <pre>
 * | start: 64 bits | duration in ticks: 46 | region: 16 | token | failed |
 * </pre>
 *
 * <p>One thread writes and one reads. The ring starts at 4 KB and, when it is full, the writer
 * copies it into one twice the size. The reader may still be at the old array, which holds all that
 * it was told of, and is never written again.
 */
public final class CallRing extends Padded {
  /** In a tag: the call failed. */
  public static final int FAILED = 1;

  /** In a tag: the call takes no part in nesting. */
  public static final int TOKEN = 2;

  /** In a tag: the region's id is above this many bits. */
  public static final int FLAG_BITS = 2;

  private static final int TAG_BITS = 16 + FLAG_BITS;
  private static final int FIRST_CALLS = 256;
  private static final int ESSENTIAL_CALLS = 1 << 13;
  private static final int MOST_CALLS = 1 << 18;
  private static final long[] NO_ROOM = new long[2];

  final Thread thread = Thread.currentThread();
  private final Tracer tracer;
  private final AtomicLong reservedBytes = new AtomicLong();
  private volatile long[] slots = NO_ROOM;
  private volatile long read;
  private volatile boolean released;
  private long written;

  /** How far the writer may go without looking at {@code read}. */
  private long limit;

  private long dropped;
  private long droppedAtLastRead;

  CallRing(Tracer tracer) {
    this.tracer = tracer;
  }

  /** Returns a region's id and a call's flags as one number. */
  public static int tag(int regionId, int flags) {
    return regionId << FLAG_BITS | flags;
  }

  /** Returns whether this ring is drained by that tracer. */
  public boolean belongsTo(Tracer running) {
    return tracer == running;
  }

  /** Adds a call, or returns false if that takes {@link #add}. */
  public boolean tryAdd(long start, long end, int tag) {
    long at = written;
    long ticks = end - start;
    if (at >= limit || ticks >>> (Long.SIZE - TAG_BITS) != 0) {
      return false;
    }
    long[] ring = slots;
    int slot = (int) at * 2 & (ring.length - 1);
    ring[slot] = start;
    ring[slot + 1] = ticks << TAG_BITS | tag;
    VarHandle.releaseFence();
    written = at + 1;
    return true;
  }

  /** Adds a call, growing if need be, or counts it as dropped. */
  public void add(long start, long end, int tag) {
    if (written >= limit && !makeRoom()) {
      dropped++;
    } else if (!tryAdd(start, end, tag)) {
      Tracer.offerCall(start, end, tag); // it lasted for hours
    }
  }

  private boolean makeRoom() {
    long[] ring = slots;
    long from = read;
    int calls = ring == NO_ROOM ? 0 : ring.length / 2;
    // Growing at half full leaves the reader room to be late.
    if (written - from >= calls / 2
        && calls < MOST_CALLS
        && tryGrow(ring, from, Math.max(FIRST_CALLS, 2 * calls))) {
      calls = slots.length / 2;
    }
    limit = from + calls;
    return written < limit;
  }

  private boolean tryGrow(long[] ring, long from, int calls) {
    long bytes = 2L * Long.BYTES * calls - reservedBytes.get();
    // A thread has no other way to trace, so its first few sizes may take the last of the cap.
    if (!MemoryCap.tryReserve(
        calls <= ESSENTIAL_CALLS ? MemoryCap.Use.SHARED : MemoryCap.Use.OWNED, bytes)) {
      return false;
    }
    try {
      long[] larger = new long[2 * calls];
      for (long i = 2 * from; i < 2 * written; i++) {
        larger[(int) i & (larger.length - 1)] = ring[(int) i & (ring.length - 1)];
      }
      slots = larger;
    } catch (OutOfMemoryError e) {
      MemoryCap.charge(-bytes);
      return false;
    }
    reservedBytes.addAndGet(bytes);
    if (released) {
      release();
    }
    return true;
  }

  /** Moves what has been written into a chunk. For the tracer alone. */
  void drainTo(Chunk.Builder chunk) {
    long end = written;
    long lost = dropped;
    VarHandle.acquireFence();
    chunk.dropped(lost - droppedAtLastRead);
    droppedAtLastRead = lost;
    if (end > read) {
      long[] ring = slots;
      chunk.beginCalls(Place.of(thread), (int) (end - read));
      for (long at = read; at < end; at++) {
        int slot = (int) at * 2 & (ring.length - 1);
        long rest = ring[slot + 1];
        chunk.call(ring[slot], rest >>> TAG_BITS, (int) rest & ((1 << TAG_BITS) - 1));
      }
      read = end;
    }
  }

  /** Gives the memory back. A write that is under way goes nowhere. */
  void release() {
    released = true;
    slots = NO_ROOM;
    MemoryCap.charge(-reservedBytes.getAndSet(0));
  }
}

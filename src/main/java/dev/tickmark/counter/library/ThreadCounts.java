package dev.tickmark.counter.library;

import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.perthread.ThreadState;
import dev.tickmark.perthread.ThreadTable;
import dev.tickmark.platform.Housekeeper;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;

/**
 * One thread's share of every counter, in one array.
 *
 * <p>Only the thread writes the array, and it replaces the array to grow it; a reader who still has
 * the old one sees an earlier value. When the thread has ended, its shares move to the counters.
 * That move and all summing hold {@link #READING}, so a share is seen exactly once. No writer ever
 * takes that lock.
 */
final class ThreadCounts extends ThreadState {
  /** The cells left unused at each end, which keep other threads' objects a cache line away. */
  static final int PADDING = 8;

  static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

  static final ThreadTable<ThreadCounts> TABLE =
      new ThreadTable<>() {
        @Override
        protected ThreadCounts create(boolean retirable) {
          return new ThreadCounts();
        }
      };

  private static final long[] NO_CELLS = {};
  private static final Object READING = new Object();
  private static final Queue<ThreadCounts> OWNERS = new ConcurrentLinkedQueue<>();

  static {
    Housekeeper.schedule(TABLE);
  }

  volatile long[] cells = NO_CELLS;

  /** Returns {@code shared} plus every live thread's share. */
  static long sum(int index, LongAdder shared) {
    synchronized (READING) {
      long sum = shared.sum();
      for (ThreadCounts owner : OWNERS) {
        long[] cells = owner.cells;
        sum += index < cells.length ? (long) CELL.getOpaque(cells, index) : 0;
      }
      return sum;
    }
  }

  /** Returns whether this thread has the cell, or now has it; if not, it must share. */
  boolean tryOwn(int index) {
    long[] old = cells;
    if (index < old.length - PADDING) {
      return true;
    }
    int length = 2 * Integer.highestOneBit(index) + PADDING;
    long bytes = (long) Long.BYTES * (length - old.length);
    if (!MemoryCap.tryReserve(MemoryCap.Use.OWNED, bytes)) {
      return false;
    }
    try {
      long[] more = Arrays.copyOf(old, length);
      if (old.length == 0) {
        OWNERS.add(this);
      }
      cells = more;
      return true;
    } catch (OutOfMemoryError e) {
      MemoryCap.charge(-bytes);
      return false;
    }
  }

  @Override
  protected void retire() {
    long[] last = cells;
    synchronized (READING) {
      for (int index = PADDING; index < last.length; index++) {
        if (last[index] != 0) {
          Catalog.counterAt(index - PADDING).shared.add(last[index]);
        }
      }
      cells = NO_CELLS;
      OWNERS.remove(this);
    }
    MemoryCap.charge((long) -Long.BYTES * last.length);
  }
}

package dev.tickmark.region;

import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.perthread.Padded;
import dev.tickmark.trace.buffer.CallRing;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Running figures for one region, with one writer at a time: the thread that owns the cell or, for
 * a shared cell, whichever thread has claimed it.
 *
 * <p>The writer uses plain stores under a sequence lock: {@code version} is odd during a write, and
 * the reader keeps a copy only if it was even and did not move. A busy writer would starve the
 * reader, so the reader first closes the cell, and for that moment writers go to another one. A
 * writer never waits, and the reader waits only for a write that is already under way.
 *
 * <p>Each call enters the histogram one write late, and the reader makes up for that. Finding a
 * bucket is a long chain of dependent steps; this way it need not wait for the clock's reading.
 *
 * <p>Counts only grow, so readers subtract. A minimum and a maximum cannot be subtracted, so they
 * start afresh with the first write after each read, which the writer tells from {@code seen}.
 */
final class Cell extends Padded {
  /** Flag: the call failed. */
  static final int FAILED = CallRing.FAILED;

  /** Flag: the duration was out of range. */
  static final int CLAMPED = 2;

  private static final long CLOSED = Long.MAX_VALUE;
  private static final int EMPTY_BYTES = 200 + 16 + 4 * Buckets.PAGES;
  private static final int PAGE_BYTES = 16 + 4 * Buckets.PAGE_SIZE;
  private static final int CARRIES_BYTES = 16 + 4 * Buckets.COUNT;

  /** How long a reader waits for a writer that was stopped in mid-write, by a debugger say. */
  private static final long PATIENCE_NANOS = 2_000_000_000;

  private static final AtomicIntegerFieldUpdater<Cell> CLAIMED =
      AtomicIntegerFieldUpdater.newUpdater(Cell.class, "claimed");

  private final int[] @Nullable [] pages = new int[Buckets.PAGES][];
  private final boolean shared;

  /** How many times each bucket has passed 2^31; null until one does. */
  private int @Nullable [] carries;

  private volatile int claimed;

  /** Twice the number of timed calls, plus one during a write. */
  private long version;

  /** The version at the last read, or {@link #CLOSED} during one. */
  private volatile long seen;

  /** The latest call, which the next write puts in the histogram. */
  private long lastNanos;

  private int lastWeight;

  private long totalNanos;
  private long nestedNanos;
  private long minNanos;
  private long maxNanos;
  private long untimedReturns;

  // The fields from here on rarely change, and so pad the ones above from the next object.
  private long untimedErrors;
  private long errors;
  private long clamped;
  private long unbucketed;
  private long seenUntimed;

  private @Nullable MeasureSums measures;

  /** The neighbours in the region's list of owned cells. */
  @Nullable Cell older;

  @Nullable Cell newer;

  private Cell(boolean shared) {
    this.shared = shared;
  }

  /** Returns a cell for one thread, or null if the memory cap does not allow it. */
  static @Nullable Cell tryOwned() {
    return MemoryCap.tryReserve(MemoryCap.Use.OWNED, EMPTY_BYTES) ? new Cell(false) : null;
  }

  /** Returns a cell that any thread may claim. */
  static Cell shared() {
    Cell cell = new Cell(true);
    MemoryCap.charge(EMPTY_BYTES);
    return cell;
  }

  /** Returns the nearest duration that a cell can take. */
  static long clamp(long nanos) {
    // A branch, which is predicted, and not min and max, which would wait for the clock.
    if (nanos >= 0 && nanos <= Buckets.MAX_NANOS) {
      return nanos;
    }
    return nanos < 0 ? 0 : Buckets.MAX_NANOS;
  }

  /**
   * Adds a timed call, or returns false if the caller must use another cell.
   *
   * @param weight how many calls this one stands for in the histogram
   * @param total what it adds to the total: {@code nanos}, unless it stands for several
   * @param call its measures, if it has any
   */
  boolean tryAdd(long nanos, int weight, long total, long nested, int flags, @Nullable Call call) {
    long current = version;
    long lastRead = seen;
    int bucket = Buckets.of(lastNanos);
    int slot = bucket & (Buckets.PAGE_SIZE - 1);
    int[] page = pages[bucket >>> Buckets.PAGE_BITS];
    if (lastRead == CLOSED) {
      return false;
    }
    if (page == null || page[slot] + lastWeight < 0) {
      page = current == 0 ? null : makeRoom(bucket);
      if (page == null && current != 0 && !shared) {
        return false;
      }
    }
    version = current + 1;
    try {
      VarHandle.storeStoreFence();
      store(page, bucket, nanos, weight, total, nested, flags, lastRead == current);
      current += 2;
      if (call != null) {
        addMeasures(call, weight, nanos);
      }
      VarHandle.storeStoreFence();
    } finally {
      version = current; // even if a fence overflowed the stack
    }
    return true;
  }

  /**
   * Is apart from {@link #tryAdd} to keep both small enough to inline. It calls nothing, so a stack
   * overflow cannot leave it half done.
   */
  private void store(
      int @Nullable [] page,
      int bucket,
      long nanos,
      int weight,
      long total,
      long nested,
      int flags,
      boolean fresh) {
    int slot = bucket & (Buckets.PAGE_SIZE - 1);
    if (page == null) {
      unbucketed += lastWeight == 0 ? 0 : 1;
    } else if ((page[slot] += lastWeight) < 0 && carries != null) {
      page[slot] &= Integer.MAX_VALUE;
      carries[bucket]++;
    }
    lastNanos = nanos;
    lastWeight = weight;
    totalNanos += total;
    nestedNanos += nested;
    if (nanos < minNanos || fresh) {
      minNanos = nanos;
    }
    if (nanos > maxNanos || fresh) {
      maxNanos = nanos;
    }
    if (flags != 0) {
      errors += flags & FAILED;
      clamped += (flags & CLAMPED) / CLAMPED;
    }
  }

  /** Adds a call that was not timed. It changes a single field, so needs no sequence lock. */
  void addUntimed(boolean failed) {
    if (failed) {
      untimedErrors++;
    } else {
      untimedReturns++;
    }
  }

  /** Does what {@link #tryAdd} does, or {@link #addUntimed} for no weight, on a shared cell. */
  boolean tryClaimAndAdd(
      long nanos, int weight, long total, long nested, int flags, @Nullable Call call) {
    if (claimed != 0 || !CLAIMED.compareAndSet(this, 0, 1)) {
      return false;
    }
    try {
      if (weight == 0) {
        addUntimed(flags == FAILED);
        return true;
      }
      return tryAdd(nanos, weight, total, nested, flags, call);
    } finally {
      claimed = 0;
    }
  }

  private void addMeasures(Call call, int weight, long nanos) {
    MeasureSums chain = MeasureSums.add(measures, call, weight, nanos);
    if (chain != measures) { // storing a reference has its own cost
      measures = chain;
    }
  }

  /** Returns the bucket's page, able to take more, or null if there is no memory for that. */
  private int @Nullable [] makeRoom(int bucket) {
    int number = bucket >>> Buckets.PAGE_BITS;
    try {
      if (pages[number] == null) {
        if (MemoryCap.tryReserve(shared ? MemoryCap.Use.SHARED : MemoryCap.Use.OWNED, PAGE_BYTES)) {
          pages[number] = new int[Buckets.PAGE_SIZE];
        }
      } else if (carries == null) {
        carries = new int[Buckets.COUNT];
        MemoryCap.charge(CARRIES_BYTES);
      }
      return pages[number];
    } catch (OutOfMemoryError e) {
      return null;
    }
  }

  // The rest is for the reader, of which there is one at a time.

  boolean hasNews() {
    VarHandle.acquireFence();
    return version != seen || untimedReturns + untimedErrors != seenUntimed;
  }

  /**
   * Adds the count, the timed count and the times to {@code sums}, though a write may tear them.
   */
  void glance(long[] sums) {
    sums[Sum.COUNT] += version / 2 + untimedReturns + untimedErrors;
    sums[Sum.TIMED] += version / 2;
    sums[Sum.TOTAL_NANOS] += totalNanos;
    sums[Sum.NESTED_NANOS] += nestedNanos;
  }

  /** Replaces the contents of {@code copy}. Its extremes are those since the last read. */
  @SuppressWarnings("ThreadPriorityCheck") // the writer may be waiting for this CPU
  void readInto(Tally copy) {
    long lastRead = seen;
    long read = lastRead;
    seen = CLOSED;
    try {
      long start = System.nanoTime();
      long before;
      while ((before = tryCopy(copy, lastRead)) < 0 && System.nanoTime() - start < PATIENCE_NANOS) {
        Thread.yield();
      }
      read = before < 0 ? lastRead : before;
    } finally {
      seen = read;
    }
  }

  /** Returns the version that was copied, or -1 if a write got in the way. */
  private long tryCopy(Tally copy, long lastRead) {
    long before = version;
    VarHandle.acquireFence();
    copy.clear();
    long failedUntimed = untimedErrors;
    seenUntimed = untimedReturns + failedUntimed;
    copy.sums[Sum.COUNT] = before / 2 + seenUntimed;
    copy.sums[Sum.TIMED] = before / 2;
    copy.sums[Sum.ERRORS] = errors + failedUntimed;
    copy.sums[Sum.CLAMPED] = clamped;
    copy.sums[Sum.UNBUCKETED] = unbucketed;
    copy.sums[Sum.TOTAL_NANOS] = totalNanos;
    copy.sums[Sum.NESTED_NANOS] = nestedNanos;
    if (before > lastRead + 1) {
      copy.widen(minNanos, maxNanos);
    }
    MeasureSums measured = measures;
    if (measured != null) {
      measured.copyTo(copy);
    }
    int[] carried = carries;
    for (int number = 0; number < Buckets.PAGES; number++) {
      int[] page = pages[number];
      if (page != null) {
        long[] to = copy.page(number);
        for (int i = 0; i < Buckets.PAGE_SIZE; i++) {
          long carry = carried == null ? 0 : carried[number * Buckets.PAGE_SIZE + i];
          to[i] = (carry << 31) + page[i];
        }
      }
    }
    if (before > 1) {
      copy.addToBucket(Buckets.of(lastNanos), lastWeight);
    }
    VarHandle.acquireFence();
    return before % 2 == 0 && version == before ? before : -1;
  }

  /** Returns what this cell has taken from the memory cap. */
  long bytes() {
    long bytes = EMPTY_BYTES + (carries == null ? 0L : CARRIES_BYTES);
    bytes += measures == null ? 0 : measures.bytes();
    for (int[] page : pages) {
      bytes += page == null ? 0 : PAGE_BYTES;
    }
    return bytes;
  }
}

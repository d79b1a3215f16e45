package dev.tickmark.region;

import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.platform.Log;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * All the cells of one region: one for each thread that owns one, and those that threads share.
 *
 * <p>Writers only add to the list, at its head and by CAS. Reading and retiring take {@link
 * #READING}, which no writer ever does.
 */
final class Cells {
  /** Held to read any region. It also guards the scratch tallies and each reader's state. */
  static final Object READING = new Object();

  private static final Tally ONE = new Tally();
  private static final Tally ALL = new Tally();
  private static final Cell[] NO_CELLS = {};

  /** While memory is plentiful, any collision adds a shared cell, up to this many. */
  private static final int SPREAD = Math.min(16, Runtime.getRuntime().availableProcessors());

  /** By thread id, which shared cell to try. It moves at a collision, so threads settle apart. */
  private static final char[] HINTS = new char[1024];

  @SuppressWarnings("NullAway") // a class literal cannot say that the field is nullable
  private static final AtomicReferenceFieldUpdater<Cells, @Nullable Cell> HEAD =
      AtomicReferenceFieldUpdater.newUpdater(Cells.class, Cell.class, "head");

  private static final AtomicReferenceFieldUpdater<Cells, Cell[]> SHARED =
      AtomicReferenceFieldUpdater.newUpdater(Cells.class, Cell[].class, "shared");

  final SlowCalls slowCalls = new SlowCalls();

  private final int regionId;
  private final String name;

  /** The owned cells. */
  private volatile @Nullable Cell head;

  /** As many as there have been threads writing at the same moment. */
  private volatile Cell[] shared = NO_CELLS;

  /** The calls of threads that have ended. */
  private RegionStats retired;

  private RegionStats latest;

  /** Whether {@code latest} is out of date even if no cell has news. */
  private boolean stale;

  private long minNanos = Long.MAX_VALUE;
  private long maxNanos = -1;

  Cells(int regionId, String name) {
    this.regionId = regionId;
    this.name = name;
    latest = RegionStats.empty(name);
    retired = latest;
  }

  /** Returns a new cell for the calling thread to own, or null if it must share. */
  @Nullable Cell tryOwn() {
    Cell cell = Cell.tryOwned();
    if (cell != null) {
      do {
        cell.older = head;
      } while (!HEAD.compareAndSet(this, cell.older, cell));
    }
    return cell;
  }

  /** Adds a call to any shared cell that is free, and adds a cell rather than wait for one. */
  @SuppressWarnings("deprecation") // threadId() needs Java 19
  void addShared(long nanos, int weight, long total, long nested, int flags, @Nullable Call call) {
    int id = (int) Thread.currentThread().getId() & Short.MAX_VALUE;
    int place = id & (HINTS.length - 1);
    while (true) {
      Cell[] cells = shared;
      // Twice round: a cell is held for nanoseconds, and a new one is kept for good.
      for (int tries = 2 * cells.length; tries > 0; tries--) {
        Cell cell = cells[cells.length == 1 ? 0 : (id + HINTS[place]) % cells.length];
        if (cell.tryClaimAndAdd(nanos, weight, total, nested, flags, call)) {
          return;
        }
        HINTS[place]++;
        if (cells.length < SPREAD && MemoryCap.usedBytes() < MemoryCap.limitBytes() / 2) {
          break;
        }
      }
      if (!grow(cells)) {
        return;
      }
    }
  }

  /** Returns false only when the heap is exhausted, and the call is lost. */
  private boolean grow(Cell[] cells) {
    try {
      Cell[] more = new Cell[cells.length + 1];
      System.arraycopy(cells, 0, more, 0, cells.length);
      Cell added = Cell.shared();
      more[cells.length] = added;
      if (!SHARED.compareAndSet(this, cells, more)) {
        MemoryCap.charge(-added.bytes());
      }
      return true;
    } catch (OutOfMemoryError e) {
      return false;
    }
  }

  /** Returns the figures of all calls so far. It is the same object for as long as they stand. */
  RegionStats read() {
    synchronized (READING) {
      if (hasNews()) {
        stale = true;
        ALL.clear();
        ALL.addCounts(retired, 1);
        for (Cell cell = head; cell != null; cell = cell.older) {
          ALL.add(copyOf(cell));
        }
        for (Cell cell : shared) {
          ALL.add(copyOf(cell));
        }
        ALL.widen(minNanos, maxNanos);
        // After the counts: a call is kept before it is counted, so none is left behind.
        List<SlowCall> slow = slowCalls.drain();
        RegionReader.tellAll(regionId, slow);
        ALL.slowCalls = SlowCalls.worstOf(latest.slowCalls(), slow);
        latest = recharge(latest, ALL.stats(name));
        stale = false;
      }
      return latest;
    }
  }

  /** Fills {@code sums} as {@link Cell#glance} does, far more cheaply than {@link #read}. */
  void glance(long[] sums) {
    synchronized (READING) {
      System.arraycopy(retired.sums, 0, sums, 0, Sum.LENGTH);
      for (Cell cell = head; cell != null; cell = cell.older) {
        cell.glance(sums);
      }
      for (Cell cell : shared) {
        cell.glance(sums);
      }
    }
  }

  /** Call this without holding {@link #READING}: it runs the application's logging. */
  void warnIfIncomplete(RegionStats stats) {
    slowCalls.warnIfRefused();
    if (stats.sums[Sum.UNBUCKETED] > 0) {
      Log.warnOnce(
          "histograms", "Some regions have no percentiles: they reached " + MemoryCap.describe());
    }
  }

  /** Keeps the figures of a cell whose thread has ended, and frees the cell. */
  void retire(Cell cell) {
    synchronized (READING) {
      Tally calls = copyOf(cell);
      calls.addCounts(retired, 1);
      retired = recharge(retired, calls.stats(name));
      stale = true;
      unlink(cell);
      MemoryCap.charge(-cell.bytes());
    }
  }

  private boolean hasNews() {
    boolean news = stale;
    for (Cell cell = head; cell != null && !news; cell = cell.older) {
      news = cell.hasNews();
    }
    for (Cell cell : shared) {
      news = news || cell.hasNews();
    }
    return news;
  }

  /** A cell gives its extremes only once, so they are passed on here to all who need them. */
  private Tally copyOf(Cell cell) {
    cell.readInto(ONE);
    if (ONE.maxNanos >= 0) {
      RegionReader.widenAll(regionId, ONE.minNanos, ONE.maxNanos);
      minNanos = Math.min(minNanos, ONE.minNanos);
      maxNanos = Math.max(maxNanos, ONE.maxNanos);
    }
    return ONE;
  }

  private void unlink(Cell cell) {
    Cell newer = cell.newer;
    if (newer == null && !HEAD.compareAndSet(this, cell, cell.older)) {
      newer = linkBackwards(cell);
    }
    if (newer != null) {
      newer.older = cell.older;
    }
    if (cell.older != null) {
      cell.older.newer = newer;
    }
  }

  /** Writers link a cell one way only. This adds the links back, as far as {@code cell}. */
  private @Nullable Cell linkBackwards(Cell cell) {
    for (Cell at = head; at != null && at.older != null && cell.newer == null; at = at.older) {
      at.older.newer = at;
    }
    return cell.newer;
  }

  private static RegionStats recharge(RegionStats old, RegionStats replacement) {
    MemoryCap.charge(replacement.bytes() - old.bytes());
    return replacement;
  }
}

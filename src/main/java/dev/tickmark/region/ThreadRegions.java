package dev.tickmark.region;

import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.perthread.ThreadState;
import dev.tickmark.perthread.ThreadTable;
import dev.tickmark.platform.BackgroundThread;
import dev.tickmark.platform.Housekeeper;
import dev.tickmark.trace.buffer.CallRing;
import dev.tickmark.trace.buffer.Tracer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's cells, and its place in the nesting of regions.
 *
 * <p>Self time needs no stack. {@code coveredNanos} is how much of the thread's time the outermost
 * finished calls cover. A call notes it on entry; what it has gained by the exit is the time in
 * nested calls; and the call then replaces that gain with its own duration. So a call that never
 * exits, or exits out of turn, leaves nothing unbalanced.
 */
final class ThreadRegions extends ThreadState {
  private static final Cell[] NO_CELLS = {};
  private static final int REFERENCE_BYTES = 4;

  static final ThreadTable<ThreadRegions> TABLE =
      new ThreadTable<>() {
        @Override
        protected ThreadRegions create(boolean retirable) {
          return new ThreadRegions(retirable);
        }
      };

  static {
    Housekeeper.schedule(TABLE);
  }

  long coveredNanos;

  /** The same for the regions that are on a clock other than the hardware's. */
  long coveredOnOtherClocks;

  /** The position in the {@link ScopePool}; here, because this object is padded. */
  int turn;

  /** The state of the generator that picks which calls to time. */
  long random = System.nanoTime();

  /** Whether the agent's probes ignore this thread: they do those of any copy of Tickmark. */
  boolean muted =
      Thread.currentThread().getClass().getName().equals(BackgroundThread.class.getName());

  private final boolean mayOwnCells;
  private @Nullable Cell[] cells = NO_CELLS;
  private @Nullable ScopePool scopes;
  private @Nullable WatchedCalls watched;
  private @Nullable Vitals vitals;
  private @Nullable CallRing ring;

  @SuppressWarnings("unused") // keeps the next object off the cache line of the fields above
  private long p1, p2, p3, p4;

  private ThreadRegions(boolean mayOwnCells) {
    this.mayOwnCells = mayOwnCells;
  }

  Scope freeScope() {
    if (scopes == null) {
      scopes = new ScopePool(this);
    }
    return scopes.next();
  }

  List<Scope> openScopes() {
    return scopes == null ? List.of() : scopes.open();
  }

  WatchedCalls watched() {
    if (watched == null) {
      watched = new WatchedCalls(this);
    }
    return watched;
  }

  Vitals vitals() {
    if (vitals == null) {
      vitals = new Vitals(mayOwnCells);
    }
    return vitals;
  }

  /** Adds a timed call, as {@link Cell#tryAdd} describes it. */
  void add(
      int regionId,
      long nanos,
      int weight,
      long total,
      long nested,
      int flags,
      @Nullable Call call) {
    Cell cell = cell(regionId);
    if (cell == null || !cell.tryAdd(nanos, weight, total, nested, flags, call)) {
      Registry.get(regionId).cells.addShared(nanos, weight, total, nested, flags, call);
    }
  }

  void addUntimed(int regionId, boolean failed) {
    Cell cell = cell(regionId);
    if (cell != null) {
      cell.addUntimed(failed);
    } else {
      Registry.get(regionId).cells.addShared(0, 0, 0, 0, failed ? Cell.FAILED : 0, null);
    }
  }

  /** Traces a call that has ended on the calling thread, whose state this is, if it has any. */
  static void trace(@Nullable ThreadRegions thread, long start, long end, int regionId, int flags) {
    Tracer tracer = Tracer.running();
    if (tracer == null) {
      return;
    }
    int tag = CallRing.tag(regionId, flags);
    CallRing own = thread == null ? null : thread.ring;
    if (own != null && own.belongsTo(tracer) && own.tryAdd(start, end, tag)) {
      return;
    } else if (thread == null) {
      Tracer.offerCall(start, end, tag);
    } else {
      thread.traceSlowly(tracer, start, end, tag);
    }
  }

  /** This runs JDK methods that may have probes of their own, so the thread is muted. */
  private void traceSlowly(Tracer tracer, long start, long end, int tag) {
    boolean wasMuted = muted;
    muted = true;
    try {
      if (mayOwnCells) {
        ring = ring != null && ring.belongsTo(tracer) ? ring : tracer.newRing();
        ring.add(start, end, tag);
      } else {
        Tracer.offerCall(start, end, tag);
      }
    } catch (OutOfMemoryError e) {
      // The call is still in its region's figures.
    } finally {
      muted = wasMuted;
    }
  }

  private @Nullable Cell cell(int regionId) {
    @Nullable Cell[] owned = cells;
    Cell cell = regionId < owned.length ? owned[regionId] : null;
    return cell == null && mayOwnCells ? tryOwn(regionId) : cell;
  }

  private @Nullable Cell tryOwn(int regionId) {
    try {
      if (regionId >= cells.length) {
        int length = Integer.highestOneBit(regionId | 8) * 2;
        long bytes = (long) REFERENCE_BYTES * (length - cells.length);
        if (!MemoryCap.tryReserve(MemoryCap.Use.OWNED, bytes)) {
          return null;
        }
        Cell[] more = new Cell[length];
        System.arraycopy(cells, 0, more, 0, cells.length);
        cells = more;
      }
      cells[regionId] = Registry.get(regionId).cells.tryOwn();
      return cells[regionId];
    } catch (OutOfMemoryError e) {
      return null;
    }
  }

  @Override
  protected void retire() {
    for (int regionId = 0; regionId < cells.length; regionId++) {
      Cell cell = cells[regionId];
      if (cell != null) {
        Registry.get(regionId).cells.retire(cell);
      }
    }
    MemoryCap.charge((long) -REFERENCE_BYTES * cells.length);
    cells = NO_CELLS;
  }
}

package dev.tickmark.region;

import dev.tickmark.clock.Cycles;
import dev.tickmark.clock.TickClock;
import dev.tickmark.trace.buffer.CallRing;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One call of a region, from {@link Region#enter} to {@link #close}. Its time is taken out of the
 * self time of the scope around it.
 *
 * <p>Scopes are reused, so let go of one once it is closed. Closing one twice, out of order, or on
 * a thread that it was handed to counts the call once; only self time needs proper nesting.
 */
public final class Scope implements AutoCloseable {
  /** What a region that is switched off hands out. */
  static final Scope OFF = new Scope(null);

  private final @Nullable ThreadRegions owner;
  boolean open;
  int regionId;
  long start;
  private boolean failed;
  private long coveredAtEntry;

  /** Whether {@code call} holds this call's readings, and not an earlier one's. */
  private boolean watched;

  private @Nullable Call call;

  /** Null but during a call that is timed on a clock other than the hardware's. */
  private @Nullable TickClock clock;

  Scope(@Nullable ThreadRegions owner) {
    this.owner = owner;
  }

  static Scope enter(int regionId, @Nullable Watch watch) {
    ThreadRegions thread = ThreadRegions.TABLE.current();
    Scope scope = thread.freeScope();
    scope.failed = false;
    scope.regionId = regionId;
    scope.coveredAtEntry = thread.coveredNanos;
    scope.watched = false;
    scope.start = watch == null ? Cycles.now() : scope.beginWatched(watch, thread);
    scope.open = true;
    return scope;
  }

  /** Marks this call as failed. It is still timed, and is counted among the region's errors. */
  public void fail() {
    if (open) {
      failed = true;
    }
  }

  /** Ends the call and records it. */
  @Override
  public void close() {
    if (this == OFF || !open) {
      return;
    } else if (clock == null) {
      finish(Cycles.now());
    } else {
      finishOn(clock);
    }
  }

  private long beginWatched(Watch watch, ThreadRegions thread) {
    if (watch.clock != null) {
      clock = watch.clock;
      coveredAtEntry = thread.coveredOnOtherClocks;
      return watch.clock.now();
    }
    try {
      if (call == null) {
        call = new Call(watch);
      }
      long now = call.begin(watch, regionId, thread);
      watched = true;
      return now;
    } catch (OutOfMemoryError e) {
      return Cycles.now();
    }
  }

  private void finishOn(TickClock other) {
    long measured = other.toNanos(other.now() - start);
    long nanos = Cell.clamp(measured);
    int flags = (failed ? Cell.FAILED : 0) | (nanos == measured ? 0 : Cell.CLAMPED);
    ThreadRegions thread = ThreadRegions.TABLE.current();
    long nested = 0;
    if (thread == owner) {
      nested = Math.min(nanos, thread.coveredOnOtherClocks - coveredAtEntry);
      thread.coveredOnOtherClocks = coveredAtEntry + nanos;
    }
    thread.add(regionId, nanos, 1, nanos, nested, flags, null);
    clock = null;
    VarHandle.releaseFence();
    open = false;
    other.resume();
  }

  private void finish(long end) {
    long measured = Cycles.nanosBetween(start, end);
    int flags = failed ? Cell.FAILED : 0;
    ThreadRegions thread = owner;
    if (thread == null || !thread.isCurrent()) {
      Region region = Registry.get(regionId);
      ThreadRegions.trace(
          ThreadRegions.TABLE.currentIfPlatform(), start, end, regionId, flags | CallRing.TOKEN);
      VarHandle.releaseFence(); // the owner may reuse this scope as soon as it sees it closed
      open = false;
      region.record(measured, flags, null);
      return;
    }
    open = false;
    ThreadRegions.trace(thread, start, end, regionId, flags);
    long nanos = Cell.clamp(measured);
    long nested = thread.coveredNanos - coveredAtEntry;
    if (nested <= nanos) {
      thread.coveredNanos = coveredAtEntry + nanos;
    }
    flags |= nanos == measured ? 0 : Cell.CLAMPED;
    Call readings = watched ? call : null;
    if (readings != null) {
      readings.end(end, nanos, thread, null);
      readings.watch.keepIfSlow(regionId, nanos, readings);
    }
    thread.add(regionId, nanos, 1, nanos, Math.min(nested, nanos), flags, readings);
  }
}

package dev.tickmark.region;

import dev.tickmark.clock.Cycles;
import dev.tickmark.clock.TickClock;
import dev.tickmark.counter.system.Meter;
import dev.tickmark.trace.buffer.Tracer;
import org.jspecify.annotations.Nullable;

/** The means to fulfil one {@link Wish}, shared by all the regions that have it. */
final class Watch {
  /** What a call costs more even when nothing is asked of the kernel. */
  private static final long LEAST_COST_NANOS = 10;

  /** Anything longer is a thread that lost its CPU. */
  private static final long MOST_COST_NANOS = 20_000;

  final Meter meter;
  final long slowNanos;

  /** What stands in for the hardware's clock, if anything does. */
  final @Nullable TickClock clock;

  /** The place of CPU time among the measures, or -1. */
  final int cpuAt;

  /** A moving mean. Threads may overwrite each other's updates. */
  private double setUpNanos;

  Watch(Wish wish, @Nullable TickClock clock) {
    this.clock = clock;
    meter = Meter.of(wish.measures());
    slowNanos = wish.slowNanos();
    cpuAt = wish.measures().indexOf(Measure.CPU);
    if (keepsSlowCalls()) {
      Inquest.rehearse();
    }
  }

  boolean keepsSlowCalls() {
    return slowNanos != Wish.NEVER;
  }

  /** Keeps a call that has just ended on this thread, if it is among the region's worst. */
  void keepIfSlow(int regionId, long nanos, @Nullable Call call) {
    if (nanos >= slowNanos) {
      try {
        SlowCalls kept = Registry.get(regionId).cells.slowCalls;
        if (kept.admits(nanos)) {
          kept.add(Inquest.describe(nanos, call));
          Tracer.requestRecent();
        }
      } catch (OutOfMemoryError | StackOverflowError e) {
        // The call is still counted, and is in the maximum and the percentiles.
      }
    }
  }

  /** Takes a sample of how long the readings at the beginning of a call took. */
  void noteSetUp(long cycles) {
    setUpNanos +=
        (Math.min(Cycles.toNanos(Math.max(0, cycles)), MOST_COST_NANOS) - setUpNanos) / 16;
  }

  /** Returns about what this adds to the cost of a timed call. */
  double costNanos() {
    return LEAST_COST_NANOS + 2 * setUpNanos;
  }
}

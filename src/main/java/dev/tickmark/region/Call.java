package dev.tickmark.region;

import dev.tickmark.clock.Cycles;
import dev.tickmark.counter.system.Meter;
import org.jspecify.annotations.Nullable;

/**
 * The readings of one call of a watched region. It belongs to the thread on which the call began,
 * which uses it again for later calls.
 */
final class Call {
  private static final long[] NO_VALUES = {};
  private static final int CALLS_PER_COST_SAMPLE = 64;

  /** The thread's vital signs as the call began, if slow calls are kept. */
  final Vitals.Signs signs = new Vitals.Signs();

  Watch watch;
  int regionId;
  long start;

  /** Each measure's reading at the start, and once the call has ended, its change. */
  long[] values = NO_VALUES;

  private int uses;

  Call(Watch watch) {
    this.watch = watch;
  }

  /** Takes the readings, and returns the clock's. */
  long begin(Watch watch, int regionId, ThreadRegions thread) {
    adopt(watch);
    this.regionId = regionId;
    long first = Cycles.now();
    long now = watch.keepsSlowCalls() ? thread.vitals().copyTo(signs, first) : first;
    start = watch.meter.start(now, values) ? now : Cycles.now();
    if (++uses % CALLS_PER_COST_SAMPLE == 0) {
      watch.noteSetUp(start - first);
    }
    return start;
  }

  /**
   * Turns the readings into changes.
   *
   * @param next a call to begin where this one ends, on the same readings
   */
  void end(long end, long nanos, ThreadRegions thread, @Nullable Call next) {
    Meter meter = watch.meter;
    if (next == null) {
      meter.stop(end, values);
    } else {
      next.adopt(watch);
      next.start = end;
      meter.stopAndStart(end, values, next.values);
      if (watch.keepsSlowCalls()) {
        thread.vitals().copyTo(next.signs, end);
      }
    }
    // Asking the kernel takes CPU time of its own, which lies outside the call.
    if (watch.cpuAt >= 0 && values[watch.cpuAt] > nanos) {
      values[watch.cpuAt] = nanos;
    }
  }

  private void adopt(Watch wanted) {
    if (watch != wanted || values == NO_VALUES) {
      values = new long[wanted.meter.width()];
      watch = wanted;
    }
  }
}

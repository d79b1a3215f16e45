package dev.tickmark.region;

import dev.tickmark.clock.Cycles;
import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.platform.AgentGreeting;
import dev.tickmark.trace.buffer.Tracer;

/**
 * The one-time work of recording, such as calibration and loading classes, done ahead. Left to the
 * first call, it would be that call's time, and so the region's maximum.
 */
final class Rehearsal {
  private static volatile boolean done;

  private Rehearsal() {}

  /** Walks the paths of recording, once, without leaving a figure behind. */
  static void perform() {
    if (done) {
      return;
    }
    AgentGreeting.send();
    long nanos = Cell.clamp(Cycles.nanosBetween(Cycles.now(), Cycles.now()));
    ThreadRegions.TABLE.current().freeScope().close();
    var unusedLoadsTheRegistry = Registry.find(null);
    var unusedLoadsTheTracer = Tracer.running();
    Watches.apply(new Region(0, ""));
    Cell cell = Cell.shared();
    cell.tryClaimAndAdd(nanos, 1, nanos, 0, 0, null);
    cell.tryClaimAndAdd(nanos, 1, nanos, 0, 0, null);
    MemoryCap.charge(-cell.bytes());
    done = true;
  }
}

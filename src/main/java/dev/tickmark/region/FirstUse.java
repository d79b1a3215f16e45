package dev.tickmark.region;

import dev.tickmark.clock.Cycles;
import dev.tickmark.perthread.MemoryCap;

/**
 * Does the one-time work of recording, such as calibration and loading classes, when the first
 * region is named. Left to the first call, it would be that call's time, and the region's maximum.
 */
final class FirstUse {
  static {
    if (Switch.isOn()) {
      rehearse();
    }
  }

  private FirstUse() {}

  /** Has the JVM run the initialiser above, once. */
  static void prepare() {}

  /** Walks the paths of recording without leaving a figure behind. */
  static void rehearse() {
    long nanos = Cell.clamp(Cycles.nanosBetween(Cycles.now(), Cycles.now()));
    ThreadRegions.TABLE.current().freeScope().close();
    Cell cell = Cell.shared();
    cell.tryClaimAndAdd(nanos, 1, nanos, 0, 0);
    MemoryCap.charge(-cell.bytes());
  }
}

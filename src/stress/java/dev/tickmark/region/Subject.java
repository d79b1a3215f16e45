package dev.tickmark.region;

import static java.util.Objects.requireNonNull;

import dev.tickmark.perthread.MemoryCap;
import java.util.Arrays;

/** The cells of a region that is not registered, so that a test can have millions. */
final class Subject {
  private final Cells cells = new Cells(0, "subject");

  Subject() {
    // Regions are meant to last, so nothing else gives back what earlier subjects took.
    MemoryCap.charge(-MemoryCap.usedBytes());
  }

  Cell own() {
    return requireNonNull(cells.tryOwn());
  }

  /** Writes as a cell's owner does. */
  void add(Cell owned, long nanos) {
    if (!owned.tryAdd(nanos, 1, nanos, 0, 0, null)) {
      addShared(nanos);
    }
  }

  void addShared(long nanos) {
    cells.addShared(nanos, 1, nanos, 0, 0, null);
  }

  void retire(Cell owned) {
    cells.retire(owned);
  }

  /** Returns the count, the calls in the histogram, the total, the minimum and the maximum. */
  String read() {
    RegionStats stats = cells.read();
    return stats.count()
        + " "
        + Arrays.stream(stats.counts).sum()
        + " "
        + stats.totalNanos()
        + " "
        + stats.minNanos()
        + " "
        + stats.maxNanos();
  }
}

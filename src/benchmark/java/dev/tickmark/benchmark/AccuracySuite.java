package dev.tickmark.benchmark;

import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import java.util.List;

/** Checks that cache misses inside a region are charged to it, and that those before it are not. */
final class AccuracySuite {
  /** Bulk timing and a median differ a little; a read out of order is wrong by nearly all. */
  private static final double TOLERANCE = 0.3;

  private AccuracySuite() {}

  static void run(Lab lab) {
    Table table =
        new Table(
            List.of(
                Column.text("four cache misses, ns"),
                Column.figure("in bulk"),
                Column.figure("empty region"),
                Column.figure("added if before"),
                Column.figure("added if inside"),
                Column.text("charged")));
    boolean passed = true;
    for (String line : lab.java(CacheMisses.class, lab.quick() ? "2" : "6").lines().toList()) {
      String[] fields = line.split(",", -1);
      long bulk = Long.parseLong(fields[1]);
      long empty = Long.parseLong(fields[2]);
      long before = Long.parseLong(fields[3]) - empty;
      long inside = Long.parseLong(fields[4]) - empty;
      boolean right = before < TOLERANCE * bulk && inside > (1 - TOLERANCE) * bulk;
      passed &= right || fields[0].equals(CacheMisses.CONTROL);
      table.add(
          List.of(
              fields[0],
              fields[1],
              fields[2],
              Long.toString(before),
              Long.toString(inside),
              right ? "rightly" : "wrongly"));
    }
    System.out.print("\n" + table);
    if (!passed && !lab.quick()) {
      throw new IllegalStateException("A region was charged for the wrong cache misses");
    }
  }
}

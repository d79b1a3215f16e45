package dev.tickmark.benchmark;

import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import java.util.List;
import java.util.Locale;

/** A table of scores, each with its speed against one baseline: 2.00x is twice as fast. */
final class Comparison {
  private final double baselineNanos;
  private final Table table;

  Comparison(String title, String baseline, double baselineNanos) {
    this.baselineNanos = baselineNanos;
    this.table =
        new Table(
            List.of(
                Column.text(title),
                Column.figure("ns"),
                Column.figure("sd"),
                Column.figure("bytes"),
                Column.figure("against " + baseline)));
  }

  void add(String name, Score score) {
    table.add(
        List.of(
            name,
            decimal(score.nanos(), 1),
            decimal(score.deviationNanos(), 1),
            decimal(score.bytes(), 1),
            speed(score.nanos())));
  }

  void addFloor(String name, double nanos) {
    table.add(List.of("floor: " + name, decimal(nanos, 1), "", "", speed(nanos)));
  }

  void print() {
    System.out.print("\n" + table);
  }

  static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%,." + places + "f", value);
  }

  private String speed(double nanos) {
    return decimal(baselineNanos / nanos, 2) + "x";
  }
}

package dev.tickmark.benchmark;

import static dev.tickmark.benchmark.Comparison.decimal;

import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import java.util.List;
import org.openjdk.jmh.util.ListStatistics;

/** What the clock costs and how right it is in a new JVM, from the packaged jar. */
final class StartupSuite {
  private StartupSuite() {}

  static void run(Lab lab) {
    Table table =
        new Table(
            List.of(
                Column.text("in a new JVM"),
                Column.figure("JVMs"),
                Column.figure("best"),
                Column.figure("median"),
                Column.figure("worst")));
    table.add(row(lab, "first Cycles.now(), ms", "first-read", 51));
    table.add(row(lab, "first read and conversion, ms", "first-conversion", 51));
    table.add(row(lab, "frequency error after a second, ppm", "frequency-error", 15));
    System.out.print("\n" + table);
  }

  private static List<String> row(Lab lab, String name, String question, int jvms) {
    var answers = new ListStatistics();
    for (int i = 0; i < (lab.quick() ? 1 : jvms); i++) {
      answers.addValue(Double.parseDouble(lab.java(ClockProbe.class, question)));
    }
    return List.of(
        name,
        Long.toString(answers.getN()),
        decimal(answers.getMin(), 2),
        decimal(answers.getPercentile(50), 2),
        decimal(answers.getMax(), 2));
  }
}

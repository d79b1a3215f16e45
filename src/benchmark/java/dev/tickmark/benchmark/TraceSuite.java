package dev.tickmark.benchmark;

import static dev.tickmark.benchmark.Comparison.decimal;

import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import dev.tickmark.text.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;

/** What tracing costs beside JFR, how much it can take, and how fast it exports. */
final class TraceSuite {
  private TraceSuite() {}

  static void run(Lab lab) {
    BiFunction<String, String, Score> score =
        (method, tracing) ->
            lab.measure(lab.trial(TraceBenchmark.class, method).param("tracing", tracing));
    Score jfr = score.apply("jfr", "JFR");
    var table = new Comparison("a traced region", "JFR", jfr.nanos());
    table.add("enter, not traced", score.apply("enter", "OFF"));
    table.add("enter", score.apply("enter", "ALL"));
    table.add("enter, flight recorder", score.apply("enter", "RECENT"));
    table.add("start and stop", score.apply("startStop", "ALL"));
    table.add("a JFR event without a stack", jfr);
    table.print();
    Lab.inFolder(folder -> sustainAndExport(lab, folder));
  }

  private static void sustainAndExport(Lab lab, Path folder) throws IOException {
    long calls = lab.quick() ? 500_000 : 10_000_000;
    Table rates =
        new Table(
            List.of(
                Column.text(Units.count(calls) + " calls from a cold start"),
                Column.figure("reached"),
                Column.figure("dropped")));
    for (int millions : new int[] {1, 5, 10}) {
      Path file = folder.resolve(millions + ".tmk");
      double reached =
          Double.parseDouble(lab.java(TraceLoad.class, file + "," + calls + "," + millions + "e6"));
      rates.add(
          List.of(
              millions + " million a second",
              decimal(reached, 2),
              decimal(TraceLoad.droppedPercent(file), 4) + "%"));
    }
    Table exports =
        new Table(
            List.of(
                Column.text("exporting them in 256 MB"), Column.figure("s"), Column.figure("MB")));
    for (String format : List.of("paje", "chrome")) {
      Path output = folder.resolve(format);
      double seconds =
          lab.seconds(
              "export",
              "--format",
              format,
              "-o",
              output.toString(),
              folder.resolve("1.tmk").toString());
      exports.add(List.of(format, decimal(seconds, 1), Long.toString(Files.size(output) >> 20)));
    }
    System.out.print("\n" + rates + "\n" + exports);
  }
}

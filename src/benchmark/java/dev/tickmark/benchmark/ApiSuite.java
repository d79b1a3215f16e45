package dev.tickmark.benchmark;

import static dev.tickmark.benchmark.Comparison.decimal;

import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * The cost of each remaining call of the API, and of reading what a thousand threads have written.
 */
final class ApiSuite {
  private ApiSuite() {}

  static void run(Lab lab) {
    Table table =
        new Table(List.of(Column.text("call"), Column.figure("ns"), Column.figure("bytes")));
    BiConsumer<String, String> add =
        (method, threads) -> {
          Score score =
              lab.measure(lab.trial(ApiBenchmark.class, method).param("threads", threads));
          table.add(
              List.of(
                  method + (threads.equals("0") ? "" : ", " + threads + " threads"),
                  decimal(score.nanos(), 1),
                  decimal(score.bytes(), 0)));
        };
    Stream.of(ApiBenchmark.class.getMethods())
        .filter(method -> method.isAnnotationPresent(Benchmark.class))
        .map(method -> method.getName())
        .sorted()
        .forEach(method -> add.accept(method, "0"));
    add.accept("counterValue", "1000");
    add.accept("regionStatsAndPercentile", "1000");
    System.out.print("\n" + table);
  }
}

package dev.tickmark.benchmark;

import static dev.tickmark.benchmark.Comparison.decimal;

import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.write.Intervals;
import dev.tickmark.recording.write.RotatingFile;
import dev.tickmark.region.Region;
import dev.tickmark.region.RegionStats;
import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import dev.tickmark.trace.Tracing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.openjdk.jmh.util.ListStatistics;

/** How long the packaged {@code report} takes, in a 256 MB heap, over an hour of busy regions. */
final class ReportSuite {
  static final int REGIONS = 1000;

  private static final int DISTINCT_SECONDS = 16;
  private static final long SECOND_NANOS = 1_000_000_000;

  private ReportSuite() {}

  static void run(Lab lab) {
    int seconds = lab.quick() ? 60 : 3600;
    Table table =
        new Table(
            List.of(
                Column.text("report on " + seconds + " s of 1,000 regions"),
                Column.figure("MB"),
                Column.figure("all, s"),
                Column.figure("--last 30s, s")));
    Path file = Lab.TARGET.resolve("benchmark/hour.tmk");
    try {
      for (int calls : new int[] {100, 1000}) {
        Files.deleteIfExists(file);
        write(file, seconds, calls);
        table.add(
            List.of(
                calls + " calls a second each",
                Long.toString(Files.size(file) >> 20),
                medianSeconds(lab, file.toString()),
                medianSeconds(lab, file.toString(), "--last", "30s")));
      }
      Files.delete(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    System.out.print("\n" + table);
  }

  /**
   * Returns a second's calls: log-normal, with medians from 1 us to 1 ms and p99 at 3 times that.
   */
  static List<RegionStats> busySecond(int calls, Random random) {
    Intervals intervals = Intervals.fromNow(Tracing.OFF);
    for (int i = 0; i < REGIONS; i++) {
      Region region = Region.named("com.acme.Service" + i / 10 + "::handle" + i + "(Order, int)");
      double medianNanos = 1000 * Math.pow(1000, (double) i / REGIONS);
      for (int call = 0; call < calls; call++) {
        region.recordNanos((long) (medianNanos * Math.exp(0.5 * random.nextGaussian())));
      }
    }
    return intervals.get().regions();
  }

  private static void write(Path file, int seconds, int calls) throws IOException {
    Random random = new Random(1);
    List<List<RegionStats>> distinct = new ArrayList<>();
    while (distinct.size() < DISTINCT_SECONDS) {
      distinct.add(busySecond(calls, random));
    }
    Header header = Header.ofThisJvm("");
    try (RotatingFile sink = RotatingFile.create(file, header, Long.MAX_VALUE)) {
      for (int second = 1; second <= seconds; second++) {
        sink.write(
            Interval.of(
                header.start().plusSeconds(second),
                (second - 1) * SECOND_NANOS,
                second * SECOND_NANOS,
                distinct.get(second % DISTINCT_SECONDS),
                List.of()),
            second == seconds);
      }
    }
  }

  private static String medianSeconds(Lab lab, String... arguments) {
    String jar = Lab.TARGET.resolve("tickmark.jar").toString();
    var command = new ArrayList<>(List.of(lab.launcher(), "-Xmx256m", "-jar", jar, "report"));
    command.addAll(List.of(arguments));
    var times = new ListStatistics();
    for (int i = 0; i < (lab.quick() ? 1 : 3); i++) {
      long start = System.nanoTime();
      String report = Lab.output(command);
      times.addValue((double) (System.nanoTime() - start) / SECOND_NANOS);
      if (!report.contains(", complete") || report.lines().count() < REGIONS) {
        throw new IllegalStateException("The report lacks something:\n" + report);
      }
    }
    return decimal(times.getPercentile(50), 2);
  }
}

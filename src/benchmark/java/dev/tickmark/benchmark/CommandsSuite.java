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
import dev.tickmark.text.Units;
import dev.tickmark.trace.Tracing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How long each packaged command takes, in a 256 MB heap, on small recordings and on large ones.
 */
final class CommandsSuite {
  private static final int DISTINCT_SECONDS = 16;
  private static final long SECOND_NANOS = 1_000_000_000;

  /**
   * So many recordings, of so many seconds of so many regions, each with so many calls a second.
   */
  private record Size(int files, int seconds, int regions, int calls) {}

  private static final List<Size> SIZES =
      List.of(
          new Size(1, 60, 10, 1000),
          new Size(1, 3600, 1000, 100),
          new Size(1, 3600, 1000, 1000),
          new Size(1, 60, 10_000, 100),
          new Size(100, 60, 100, 100),
          new Size(1, 86_400, 100, 100));

  private CommandsSuite() {}

  static void run(Lab lab) {
    Table starts = new Table(List.of(Column.text("command"), Column.figure("s")));
    for (String command :
        List.of("--version", "clock", "events", "top", "completion", "selftest")) {
      starts.add(List.of(command, decimal(lab.seconds(command), 2)));
    }
    Table table =
        new Table(
            Stream.of(
                    "files",
                    "seconds",
                    "regions",
                    "calls/s",
                    "MB",
                    "report, s",
                    "--last 30s",
                    "json",
                    "html",
                    "diff",
                    "hlog of 60 s")
                .map(Column::figure)
                .toList());
    for (Size size : lab.quick() ? SIZES.subList(0, 1) : SIZES) {
      Lab.inFolder(folder -> table.add(row(lab, size, folder)));
    }
    System.out.print("\n" + starts + "\n" + table);
  }

  private static List<String> row(Lab lab, Size size, Path folder) throws IOException {
    List<String> files = write(size, folder);
    List<String> row =
        new ArrayList<>(
            IntStream.of(size.files, size.seconds, size.regions, size.calls)
                .mapToObj(Units::count)
                .toList());
    row.add(Long.toString((size.files * Files.size(Path.of(files.get(0)))) >> 20));
    for (String command :
        List.of(
            "report",
            "report --last 30s",
            "report --format json",
            "report --format html",
            "diff",
            "export --format hlog --to 60s")) {
      List<String> arguments =
          new ArrayList<>(List.of((command + " -o " + folder.resolve("out")).split(" ", -1)));
      arguments.addAll(
          command.equals("diff") ? List.of(files.get(0), files.get(size.files - 1)) : files);
      row.add(decimal(lab.seconds(arguments.toArray(String[]::new)), 2));
    }
    return row;
  }

  /**
   * Returns a second's calls: log-normal, with medians from 1 us to 1 ms and p99 at 3 times that.
   */
  private static List<RegionStats> busySecond(Size size, Random random) {
    Intervals intervals = Intervals.fromNow(Tracing.OFF);
    for (int i = 0; i < size.regions; i++) {
      Region region = Region.named("com.acme.Service" + i / 10 + "::handle" + i + "(Order, int)");
      double medianNanos = 1000 * Math.pow(1000, (double) i / size.regions);
      for (int call = 0; call < size.calls; call++) {
        region.recordNanos((long) (medianNanos * Math.exp(0.5 * random.nextGaussian())));
      }
    }
    return intervals.get().regions();
  }

  private static List<String> write(Size size, Path folder) throws IOException {
    Random random = new Random(1);
    var distinct = Stream.generate(() -> busySecond(size, random)).limit(DISTINCT_SECONDS).toList();
    List<String> files = new ArrayList<>();
    for (int run = 0; run < size.files; run++) {
      Header header = new Header(run, Instant.EPOCH, "host" + run, 1, "", "", "", 1, "");
      try (RotatingFile sink =
          RotatingFile.create(folder.resolve(run + ".tmk"), header, Long.MAX_VALUE)) {
        for (int second = 1; second <= size.seconds; second++) {
          Instant end = header.start().plusSeconds(second);
          sink.write(
              Interval.of(
                  end,
                  (second - 1) * SECOND_NANOS,
                  second * SECOND_NANOS,
                  distinct.get(second % DISTINCT_SECONDS),
                  List.of()),
              second == size.seconds);
        }
        files.add(sink.toString());
      }
    }
    return files;
  }
}

package dev.tickmark.testing;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.read.Merged;
import dev.tickmark.recording.write.RotatingFile;
import dev.tickmark.region.RegionStats;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Recordings that are written by hand, with an interval each second. */
public final class Recordings {
  public static final Instant START = Instant.parse("2027-01-01T00:00:00Z");

  private Recordings() {}

  public static Header header(long runId, String host) {
    return new Header(runId, START, host, runId, "A VM 17", "A CPU x 2", "tsc", 3_000_000_000L, "");
  }

  /** Returns the interval that ends so many seconds after the start. */
  public static Interval second(int second, RegionStats... regions) {
    return second(second, List.of(regions), List.of());
  }

  public static Interval second(
      int second, List<RegionStats> regions, List<CounterValue> counters) {
    return Interval.of(
        START.plusSeconds(second),
        (second - 1) * 1_000_000_000L,
        second * 1_000_000_000L,
        regions,
        counters);
  }

  public static List<Interval> seconds(int count, IntFunction<List<RegionStats>> regions) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(second -> second(second, regions.apply(second), List.of()))
        .toList();
  }

  public static Path write(Path file, Header header, List<Interval> intervals) throws IOException {
    try (RotatingFile sink = RotatingFile.create(file, header, Long.MAX_VALUE)) {
      for (int i = 0; i < intervals.size(); i++) {
        sink.write(intervals.get(i), i == intervals.size() - 1);
      }
    }
    return file;
  }

  public static Summary read(Path... files) throws IOException {
    return Merged.read(List.of(files), (run, interval) -> {}).summary();
  }

  public static RegionStats region(Summary summary, String name) {
    return summary.regions().stream()
        .filter(region -> region.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + name + " in " + summary.regions()));
  }

  /** Returns each region's count. */
  public static Map<String, Long> counts(Summary summary) {
    return summary.regions().stream()
        .collect(Collectors.toMap(RegionStats::name, RegionStats::count));
  }

  public static String notices(Summary summary) {
    return summary.notices().stream().map(Notice::text).collect(Collectors.joining("\n"));
  }

  /** Waits until a recording that a process is writing meets a condition. */
  public static void await(Child writer, Path file, Predicate<Summary> condition) {
    writer.await(
        "more in " + file,
        () -> {
          try {
            return condition.test(read(file));
          } catch (IOException notYet) {
            return false;
          }
        });
  }
}

package dev.tickmark.benchmark;

import dev.tickmark.recording.Recording;
import dev.tickmark.recording.read.Merged;
import dev.tickmark.region.Region;
import dev.tickmark.region.RegionStats;
import dev.tickmark.trace.Tracing;
import dev.tickmark.trace.buffer.Varints;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/**
 * Traces nested regions at a steady rate, and prints the rate that it reached, in millions a
 * second.
 */
@SuppressWarnings("try")
final class TraceLoad {
  private static final int CALLS_PER_ROUND = 4;

  /** Where a batch holds its count of dropped events. */
  private static final int DROPPED_AT = 1 + 3 * Long.BYTES;

  private TraceLoad() {}

  /** Takes FILE,CALLS,CALLS_PER_SECOND. */
  public static void main(String[] arguments) throws IOException {
    String[] fields = arguments[0].split(",", -1);
    long calls = Long.parseLong(fields[1]);
    double nanosPerCall = 1e9 / Double.parseDouble(fields[2]);
    Region[] regions =
        IntStream.range(0, 100)
            .mapToObj(i -> Region.named("com.acme.Service::step" + i + "(Order)"))
            .toArray(Region[]::new);
    try (Recording recording = Recording.start(Path.of(fields[0]), Tracing.ALL)) {
      long start = System.nanoTime();
      for (long done = 0; done < calls; done += CALLS_PER_ROUND) {
        round(regions, (int) (done % 96));
        while (done % 64 == 0
            && (double) (System.nanoTime() - start) < (double) done * nanosPerCall) {
          Thread.onSpinWait();
        }
      }
      System.out.println((double) calls * 1000 / (double) (System.nanoTime() - start));
    }
  }

  static double droppedPercent(Path file) throws IOException {
    LongAdder dropped = new LongAdder();
    Merged merged =
        Merged.read(
            List.of(file),
            (run, interval) ->
                interval
                    .trace()
                    .forEach(
                        batch ->
                            dropped.add(Varints.get(ByteBuffer.wrap(batch).position(DROPPED_AT)))));
    return 100.0
        * (double) dropped.sum()
        / (double) merged.summary().regions().stream().mapToLong(RegionStats::count).sum();
  }

  private static void round(Region[] regions, int first) {
    try (var outer = regions[first].enter()) {
      for (int i = 1; i < CALLS_PER_ROUND; i++) {
        regions[first + i].enter().close();
      }
    }
  }
}

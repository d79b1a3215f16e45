package dev.tickmark.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.recording.Snapshot;
import dev.tickmark.region.Region;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Calls regions without a pause, and answers each line of its input with the longest gap between
 * two calls since the last, in microseconds.
 */
final class BusyHost {
  private static final AtomicLong LONGEST_NANOS = new AtomicLong();

  private BusyHost() {}

  /** Takes the number of regions. The line "snapshot" has ten taken first. */
  public static void main(String[] arguments) throws IOException {
    Region[] regions =
        IntStream.range(0, Integer.parseInt(arguments[0]))
            .mapToObj(i -> Region.named("region" + i))
            .toArray(Region[]::new);
    Thread worker = new Thread(() -> work(regions));
    worker.setDaemon(true);
    worker.start();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      for (int i = 0; i < 10 && line.equals("snapshot"); i++) {
        var unused = Snapshot.take();
      }
      System.out.println(LONGEST_NANOS.getAndSet(0) / 1000);
    }
  }

  private static void work(Region[] regions) {
    for (long last = System.nanoTime(); ; ) {
      for (Region region : regions) {
        call(region);
        long now = System.nanoTime();
        if (now - last > LONGEST_NANOS.get()) {
          LONGEST_NANOS.set(now - last);
        }
        last = now;
      }
    }
  }

  private static void call(Region region) {
    region.enter().close();
  }
}

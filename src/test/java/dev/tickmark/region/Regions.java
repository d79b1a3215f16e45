package dev.tickmark.region;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Regions last as long as the JVM, so each test makes its own and looks at no others. */
final class Regions {
  private static final AtomicInteger NAMES = new AtomicInteger();

  private Regions() {}

  static Region fresh() {
    return Region.named("test-" + NAMES.incrementAndGet());
  }

  static Region holding(List<Long> durations) {
    Region region = fresh();
    durations.forEach(region::recordNanos);
    return region;
  }

  static RegionStats nextInterval(RegionReader reader, Region region) {
    return reader.read().get(region.id);
  }

  /** Runs {@code work} on a new thread, which has ended by the time that this returns. */
  static void onAnotherThread(Runnable work) throws InterruptedException {
    var task = new FutureTask<>(work, true);
    var thread = new Thread(task);
    thread.start();
    thread.join();
    assertThat(task).succeedsWithin(Duration.ZERO);
  }

  /** Takes at least 50 microseconds. */
  static void work() {
    for (long start = System.nanoTime(); System.nanoTime() - start < 51_000; ) {
      Thread.onSpinWait();
    }
  }
}

package dev.tickmark.clock;

import dev.tickmark.platform.BackgroundThread;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;

/**
 * The outcome of watching a clock for steps backwards.
 *
 * @param comparisons how many readings were compared with one known to be earlier
 * @param backwards how many of those were the smaller
 */
record Monotonicity(long comparisons, long backwards) {
  private static final int MOST_THREADS = 64;

  private record Reading(Thread thread, long value) {}

  static Monotonicity onOneThread(LongSupplier clock, int reads) {
    long backwards = 0;
    long previous = clock.getAsLong();
    for (int i = 0; i < reads; i++) {
      long now = clock.getAsLong();
      backwards += now - previous < 0 ? 1 : 0;
      previous = now;
    }
    return new Monotonicity(reads, backwards);
  }

  /** Has a thread for each CPU read the clock after taking over another thread's reading. */
  @SuppressWarnings("ThreadPriorityCheck") // on one CPU, the other thread must get its turn
  static Monotonicity betweenThreads(LongSupplier clock, Duration duration)
      throws InterruptedException {
    var latest = new AtomicReference<>(new Reading(Thread.currentThread(), clock.getAsLong()));
    var handOvers = new LongAdder();
    var backwards = new LongAdder();
    long end = System.nanoTime() + duration.toNanos();
    Runnable takeTurns =
        () -> {
          do {
            Reading earlier = latest.get();
            if (earlier == null || earlier.thread() == Thread.currentThread()) {
              Thread.yield();
            } else {
              long now = clock.getAsLong();
              latest.set(new Reading(Thread.currentThread(), now));
              handOvers.increment();
              backwards.add(now - earlier.value() < 0 ? 1 : 0);
            }
          } while (System.nanoTime() - end < 0);
        };
    List<Thread> threads = new ArrayList<>();
    int cpus = Runtime.getRuntime().availableProcessors();
    for (int i = 0; i < Math.max(2, Math.min(cpus, MOST_THREADS)); i++) {
      threads.add(new BackgroundThread("selftest-" + i, takeTurns));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    return new Monotonicity(handOvers.sum(), backwards.sum());
  }
}

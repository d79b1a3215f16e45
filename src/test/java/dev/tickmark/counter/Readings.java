package dev.tickmark.counter;

import dev.tickmark.counter.library.CounterReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Short ways for a test to read events and to wait. */
public final class Readings {
  private static final AtomicInteger LIBRARIES = new AtomicInteger();

  private Readings() {}

  /** Returns a library name that no other test has. */
  public static String freshName() {
    return "test" + LIBRARIES.incrementAndGet();
  }

  /** Returns an event's own value, as a snapshot sees it. */
  public static Number valueNamed(String name) {
    return new CounterReader()
        .read().stream()
            .filter(counter -> counter.name().equals(name))
            .findFirst()
            .orElseThrow()
            .value();
  }

  /** Returns the values in order. */
  public static List<Number> values(Map<String, Reading> readings) {
    return readings.values().stream().map(Reading::value).toList();
  }

  /** Waits for what another thread will bring about. */
  public static void await(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > 30_000_000_000L) {
        throw new AssertionError("Waited in vain for " + what);
      }
      LockSupport.parkNanos(1_000_000);
    }
  }

  /** Runs a job on so many new threads at once, and waits until they have ended. */
  public static void onThreads(int count, Runnable job) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    List<Thread> threads = Stream.generate(() -> new Thread(job)).limit(count).toList();
    threads.forEach(thread -> thread.setUncaughtExceptionHandler((same, e) -> failure.set(e)));
    threads.forEach(Thread::start);
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
    if (failure.get() != null) {
      throw new AssertionError(failure.get());
    }
  }
}

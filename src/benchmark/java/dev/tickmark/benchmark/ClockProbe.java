package dev.tickmark.benchmark;

import dev.tickmark.clock.Binding;
import dev.tickmark.clock.Cycles;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Answers one question about the clock in a new JVM. */
final class ClockProbe {
  private static final int FIRST_JDK_WITH_FFM = 22;

  private ClockProbe() {}

  public static void main(String[] arguments) throws InterruptedException {
    System.out.println(
        switch (arguments[0]) {
          case "feature" -> Runtime.version().feature();
          case "describe" -> describe();
          case "first-read" -> firstReadMillis();
          case "first-conversion" -> firstConversionMillis();
          case "frequency-error" -> frequencyErrorPpm();
          default -> throw new IllegalArgumentException(arguments[0]);
        });
  }

  /** Waits a while for the move from JNI to FFM, so that it does not fall inside a measurement. */
  static void awaitLastingBinding() {
    long deadline = System.nanoTime() + Duration.ofSeconds(3).toNanos();
    while (Cycles.info().binding() == Binding.JNI
        && Runtime.version().feature() >= FIRST_JDK_WITH_FFM
        && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  private static String describe() {
    awaitLastingBinding();
    return "JDK %s, source %s, binding %s"
        .formatted(Runtime.version(), Cycles.info().source(), Cycles.info().binding());
  }

  private static double firstReadMillis() {
    long start = System.nanoTime();
    Cycles.now();
    return (System.nanoTime() - start) / 1e6;
  }

  private static double firstConversionMillis() {
    long start = System.nanoTime();
    Cycles.toNanos(Cycles.now());
    return (System.nanoTime() - start) / 1e6;
  }

  /** Compares the frequency claimed after one second with the rate seen over the next three. */
  private static double frequencyErrorPpm() throws InterruptedException {
    Cycles.now();
    Thread.sleep(1_000);
    long claimedHz = Cycles.frequency();
    Pairing first = Pairing.tightest();
    Thread.sleep(3_000);
    Pairing last = Pairing.tightest();
    double seenHz = (last.cycles - first.cycles) * 1e9 / (last.nanos - first.nanos);
    return Math.abs(claimedHz / seenHz - 1) * 1e6;
  }

  /** The counter and the monotonic clock at the same moment. */
  private record Pairing(long cycles, long nanos) {
    static Pairing tightest() {
      Pairing best = null;
      long narrowest = Long.MAX_VALUE;
      for (int i = 0; i < 200_000; i++) {
        long before = System.nanoTime();
        long cycles = Cycles.now();
        long width = System.nanoTime() - before;
        if (width < narrowest) {
          narrowest = width;
          best = new Pairing(cycles, before + width / 2);
        }
      }
      return best;
    }
  }
}

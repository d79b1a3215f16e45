package dev.tickmark.clock;

import java.util.concurrent.Callable;

/** Uses the clock, and says in one line what stood behind it. */
public final class ClockProbe implements Callable<String> {
  /** Prints the line. */
  public static void main(String[] arguments) throws InterruptedException {
    System.out.println(new ClockProbe().call());
  }

  @Override
  public String call() throws InterruptedException {
    long start = Cycles.nowUnordered();
    Thread.sleep(5);
    if (Cycles.toMicros(Cycles.now() - start) < 4_000) {
      throw new AssertionError("a sleep of 5 ms read as less: " + Cycles.info());
    }
    ClockInfo clock = Cycles.info();
    return clock.binding() + clock.fallbackReason().map(reason -> ": " + reason).orElse("");
  }
}

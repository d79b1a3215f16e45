package dev.tickmark.agent.budget;

import dev.tickmark.clock.Cycles;

/**
 * What the probes cost on this machine.
 *
 * @param readNanos one ordered read of the clock, which is also what an empty call is timed at
 */
record Costs(double readNanos) {
  /**
   * What every call costs. In a loop of its own, counting takes half of this; among thousands of
   * methods it also misses the cache and gets in the way of inlining.
   */
  static final double COUNTING_NANOS = 5;

  private static final double RECORDING_NANOS = 10;
  private static final int ROUNDS = 4;
  private static final int READS = 250;

  /** Takes some tens of microseconds. The figure falls as the JIT compiles the clock. */
  static Costs measure() {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      long start = Cycles.now();
      long end = start;
      for (int i = 0; i < READS; i++) {
        end = Cycles.now();
      }
      best = Math.min(best, Cycles.toNanos(end - start));
    }
    return new Costs((double) best / READS);
  }

  /** Returns what a timed call costs beyond counting it. */
  double timingNanos() {
    return 2 * readNanos + RECORDING_NANOS;
  }
}

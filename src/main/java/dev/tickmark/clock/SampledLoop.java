package dev.tickmark.clock;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Runs a loop's body only until its simulated cost is known, and from then on charges the mean.
 *
 * <pre>{@code
 * SampledLoop step = new SampledLoop(5, 0);
 * for (int i = 0; i < 100; i++) {
 *   step.run(clock, this::relax);   // runs five times, and takes the time of a hundred
 * }
 * }</pre>
 *
 * <p>Give each simulated process its own, or share one between processes on hosts of one speed.
 */
public final class SampledLoop {
  private final int maxRuns;
  private final double relativeError;
  private int begun;
  private int runs;
  private double meanNanos;
  private double squaredDeviations;

  /**
   * Creates a loop whose body has not run.
   *
   * @param maxRuns how often the body runs at most
   * @param relativeError it stops sooner, once the mean's standard error is less than this share of
   *     the mean; 0 for never
   */
  public SampledLoop(int maxRuns, double relativeError) {
    if (maxRuns < 1 || !(relativeError >= 0)) {
      throw new IllegalArgumentException(
          "A sampled loop needs a run or more and an error of 0 or more, not "
              + maxRuns
              + " and "
              + relativeError);
    }
    this.maxRuns = maxRuns;
    this.relativeError = relativeError;
  }

  /** Runs the body, or moves the clock on by its mean, and returns whether it ran. */
  public boolean run(SimulatedClock clock, Runnable body) {
    long start = clock.nanos();
    Duration known = knownMean();
    clock.resume();
    if (known != null) {
      clock.sleep(known);
      return false;
    }
    body.run();
    add(clock.nanos() - start);
    clock.resume();
    return true;
  }

  /** Returns null if the caller is to run the body. It must while no run has finished. */
  private synchronized @Nullable Duration knownMean() {
    boolean precise =
        runs >= 2 && Math.sqrt(squaredDeviations / (runs - 1) / runs) < relativeError * meanNanos;
    if (runs > 0 && (begun >= maxRuns || precise)) {
      return Duration.ofNanos(Math.round(meanNanos));
    }
    begun++;
    return null;
  }

  private synchronized void add(long nanos) {
    double deviation = (double) nanos - meanNanos;
    meanNanos += deviation / ++runs;
    squaredDeviations += deviation * ((double) nanos - meanNanos);
  }
}

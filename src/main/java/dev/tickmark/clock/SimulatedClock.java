package dev.tickmark.clock;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * The time of one simulated process. It starts at 0, and moves when it is told to and, if it is
 * measuring, by the time that the process's own code really takes.
 *
 * <pre>{@code
 * SimulatedClock clock = SimulatedClock.measuring(1_000_000_000, 1e9, 2e9);
 * solve();                              // half a second here is a quarter on that host
 * clock.sleep(Duration.ofHours(1));     // returns at once
 * }</pre>
 *
 * <p>A clock is for one thread at a time.
 */
public final class SimulatedClock implements TickClock {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long POLL_NANOS = 10;

  /** Anything shorter is mostly the cost of calling the clock. */
  private static final long LEAST_BURST_NANOS = 1000;

  private final long ticksPerSecond;
  private final double scale;
  private final LongSupplier realNanos;

  /** Finer than a tick, so that steps of less than one add up. */
  private long nanos;

  private long burstStart;

  SimulatedClock(long ticksPerSecond, double scale, LongSupplier realNanos) {
    if (ticksPerSecond < 1 || ticksPerSecond > NANOS_PER_SECOND) {
      throw new IllegalArgumentException(
          "A simulated clock has 1 to 1,000,000,000 ticks a second, not " + ticksPerSecond);
    }
    this.ticksPerSecond = ticksPerSecond;
    this.scale = scale;
    this.realNanos = realNanos;
    burstStart = realNanos.getAsLong();
  }

  /** Returns a clock that measures nothing, and so reads the same in every run. */
  public static SimulatedClock exact(long ticksPerSecond) {
    return new SimulatedClock(ticksPerSecond, 0, () -> 0);
  }

  /**
   * Returns a clock that also counts the real time between calls of its methods, scaled to the
   * simulated host. Bursts of under a microsecond are left out.
   *
   * @param machineSpeed this machine's speed, in any unit, such as flop/s
   * @param hostSpeed the simulated host's, in the same unit
   */
  public static SimulatedClock measuring(
      long ticksPerSecond, double machineSpeed, double hostSpeed) {
    if (!(machineSpeed > 0 && hostSpeed > 0 && Double.isFinite(machineSpeed / hostSpeed))) {
      throw new IllegalArgumentException(
          "Speeds must be above 0, not " + machineSpeed + " and " + hostSpeed);
    }
    return new SimulatedClock(ticksPerSecond, machineSpeed / hostSpeed, new Stopwatch());
  }

  /** Reads the clock as a tracer does, which takes no simulated time. */
  @Override
  public long now() {
    advance(0);
    return nanos / NANOS_PER_SECOND * ticksPerSecond
        + nanos % NANOS_PER_SECOND * ticksPerSecond / NANOS_PER_SECOND;
  }

  /** Reads the clock as a program does, which takes 10 ns, so that a loop that waits on it ends. */
  public long poll() {
    nanos += POLL_NANOS;
    return now();
  }

  @Override
  public long ticksPerSecond() {
    return ticksPerSecond;
  }

  /** Moves the clock on, in no real time. A negative duration is taken as none. */
  public void sleep(Duration duration) {
    advance(Math.max(0, duration.toNanos()));
  }

  /** Moves the clock on to a reading, such as a message's arrival, unless it is past that. */
  public void sleepUntil(long ticks) {
    long part = (ticks % ticksPerSecond * NANOS_PER_SECOND + ticksPerSecond - 1) / ticksPerSecond;
    advance(0);
    nanos = Math.max(nanos, ticks / ticksPerSecond * NANOS_PER_SECOND + part);
  }

  /** Call this after a real wait, for another thread say, to leave that wait out. */
  @Override
  public void resume() {
    burstStart = realNanos.getAsLong();
  }

  /** Returns the time, without rounding it to a tick. */
  long nanos() {
    advance(0);
    return nanos;
  }

  private void advance(long simulatedNanos) {
    long real = realNanos.getAsLong();
    long burst = real - burstStart;
    nanos += simulatedNanos + (burst < LEAST_BURST_NANOS ? 0 : Math.round((double) burst * scale));
    burstStart = real;
  }

  /** Sums the cycle counter's steps, each at the rate that held for it. */
  private static final class Stopwatch implements LongSupplier {
    private long cycles;
    private long nanos;

    Stopwatch() {
      var unusedCalibrates = Cycles.frequency();
      cycles = Cycles.now();
    }

    @Override
    public long getAsLong() {
      long now = Cycles.now();
      nanos += Math.max(0, Cycles.nanosBetween(cycles, now));
      cycles = now;
      return nanos;
    }
  }
}

package dev.tickmark.clock;

import dev.tickmark.platform.Housekeeper;
import dev.tickmark.platform.ShimException;
import java.util.Optional;

/**
 * The CPU's cycle counter, as a clock.
 *
 * <pre>{@code
 * long start = Cycles.now();
 * work();
 * long nanos = Cycles.toNanos(Cycles.now() - start);
 * }</pre>
 *
 * <p>A "cycle" is a tick of a counter that runs at a fixed rate, whatever the core's own speed.
 * Where that counter is missing or cannot be trusted, {@code System.nanoTime} stands in at 1 GHz,
 * and {@link #info} says why. The choice is made once, so the unit never changes within a JVM.
 *
 * <p>Every method is safe on any thread. A read never waits; the first conversion may wait about
 * three milliseconds for the first calibration.
 */
public final class Cycles {
  private static final Source SOURCE = Source.choose();
  private static final Binding FIRST_BINDING = SOURCE.binding();
  private static final boolean MAY_UPGRADE = SOURCE.mayUpgrade();
  private static final Timebase TIMEBASE =
      FIRST_BINDING == Binding.NONE
          ? Timebase.ofReference(Binding.NONE.reader())
          : new Timebase(FIRST_BINDING.reader(), Binding.NONE.reader());

  /** Not volatile: both bindings read the same counter, so a thread may learn of this late. */
  private static boolean upgraded;

  static {
    if (FIRST_BINDING != Binding.NONE) {
      Housekeeper.schedule(new Upkeep());
    }
    SOURCE.logFallback();
  }

  private Cycles() {}

  /**
   * Reads the counter after all earlier instructions have completed. Use this at both ends of
   * anything that you time.
   */
  public static long now() {
    return MAY_UPGRADE && upgraded ? Binding.FFM.read() : FIRST_BINDING.read();
  }

  /**
   * Reads the counter without waiting for earlier instructions. This is cheaper than {@link #now}
   * and suits timestamps, but it may run hundreds of nanoseconds ahead of a cache miss.
   */
  public static long nowUnordered() {
    return MAY_UPGRADE && upgraded ? Binding.FFM.readUnordered() : FIRST_BINDING.readUnordered();
  }

  /** Returns the counter's rate in hertz, as measured against the monotonic clock. */
  public static long frequency() {
    return timebase().hz();
  }

  /**
   * Converts a number of cycles to nanoseconds, without overflow. A negative number gives 0, and is
   * counted in {@link ClockInfo#clampedDurations}.
   */
  public static long toNanos(long cycles) {
    return timebase().toNanos(cycles);
  }

  /** Converts a number of cycles to whole microseconds, as {@link #toNanos} does. */
  public static long toMicros(long cycles) {
    return toNanos(cycles) / 1000;
  }

  /**
   * Returns the nanoseconds between two readings of {@link #now}, or -1 if {@code end} is the
   * earlier. Unlike converting their difference, this leaves out a forward jump of the counter,
   * such as a paused virtual machine may see.
   */
  public static long nanosBetween(long start, long end) {
    return timebase().nanosBetween(start, end);
  }

  /** Returns monotonic microseconds since this class was first used. */
  public static long micros() {
    return TIMEBASE.elapsedNanos() / 1000;
  }

  /** Returns monotonic seconds since this class was first used, like {@code MPI_Wtime}. */
  public static double seconds() {
    return TIMEBASE.elapsedNanos() / 1e9;
  }

  /**
   * Returns the step of {@link #seconds}, like {@code MPI_Wtick}. It is measured on the first call,
   * which takes some milliseconds.
   */
  public static double resolutionSeconds() {
    return Measured.RESOLUTION_SECONDS;
  }

  /** Describes the clock as it is now. */
  public static ClockInfo info() {
    return new ClockInfo(
        SOURCE.name(),
        upgraded ? Binding.FFM : FIRST_BINDING,
        FIRST_BINDING.capabilities(),
        Optional.ofNullable(SOURCE.fallbackReason()),
        frequency(),
        TIMEBASE.clampedCount(),
        TIMEBASE.incidents());
  }

  private static Timebase timebase() {
    Housekeeper.keepAlive();
    return TIMEBASE;
  }

  private static final class Measured {
    static final double RESOLUTION_SECONDS = Resolution.stepTicks(System::nanoTime) / 1e9;
  }

  /** Checks the calibration and, once a JVM has lived long enough to gain by it, links FFM. */
  private static final class Upkeep implements Runnable {
    private static final long UPGRADE_AFTER_NANOS = 200_000_000;

    private boolean upgradeDue = MAY_UPGRADE;

    @Override
    public void run() {
      TIMEBASE.check();
      if (upgradeDue && TIMEBASE.elapsedNanos() > UPGRADE_AFTER_NANOS) {
        upgradeDue = false;
        upgraded = canLoad(Binding.FFM);
      }
    }

    private static boolean canLoad(Binding binding) {
      try {
        binding.load();
        return true;
      } catch (ShimException e) {
        return false; // JNI goes on, and `tickmark clock` gives the reason
      }
    }
  }
}

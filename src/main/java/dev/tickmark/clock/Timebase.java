package dev.tickmark.clock;

import dev.tickmark.platform.Log;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns a counter's ticks into time, and keeps that true as the machine changes beneath it.
 *
 * <p>The first rate comes from a brief measurement. Each {@link #check} then compares the counter
 * with the reference. While they agree, the rate is taken over a baseline that grows to a minute or
 * two, so it sharpens and follows drift. When they do not, a new brief measurement tells a jump
 * (suspend) from a new rate (migration), and the baseline starts again.
 *
 * <p>Time since the start is the reference's own, so no accident of the counter can move it.
 */
final class Timebase {
  /** More disagreement than this is an incident. NTP's ordinary corrections are far smaller. */
  private static final double TOLERANCE = 250e-6;

  private static final long SAMPLE_ERROR_NANOS = 20_000;
  private static final long SHORTEST_BASELINE_NANOS = 5_000_000;
  private static final long BASELINE_NANOS = 60_000_000_000L;
  private static final long LOWEST_HZ = 1000;
  private static final int INCIDENTS_KEPT = 16;

  /** A span that could hold a jump is searched for one, at a cost that is nothing beside it. */
  private static final long LEAST_JUMP_NANOS = Rate.BRIEF_NANOS;

  /** The counter gained {@code ticks}, that stand for no time, between two readings. */
  private record Jump(long before, long after, long ticks) {
    boolean isWithin(long start, long end) {
      return end - start >= ticks && after - start >= ticks && end - before >= ticks;
    }
  }

  private final Calibration calibration;
  private final long originNanos;
  private final AtomicLong clamped = new AtomicLong();
  private final Deque<String> incidents = new ArrayDeque<>();

  private volatile @Nullable Rate rate;
  private volatile @Nullable Sample checked;
  private volatile @Nullable Jump jump;
  private @Nullable Sample baseline;
  private @Nullable Sample nextBaseline;

  /** Creates the timebase of a counter whose rate must be measured. */
  Timebase(LongSupplier counter, LongSupplier referenceNanos) {
    calibration = new Calibration(counter, referenceNanos);
    originNanos = referenceNanos.getAsLong();
  }

  /** Returns the timebase of the reference itself, which needs no checks. */
  static Timebase ofReference(LongSupplier referenceNanos) {
    Timebase timebase = new Timebase(referenceNanos, referenceNanos);
    timebase.rate = new Rate(1_000_000_000);
    return timebase;
  }

  long hz() {
    return rate().hz;
  }

  long elapsedNanos() {
    return calibration.referenceNanos().getAsLong() - originNanos;
  }

  long toNanos(long ticks) {
    if (ticks < 0) {
      clamped.incrementAndGet();
      return 0;
    }
    return rate().toNanos(ticks);
  }

  /** Returns the time between two readings, less any jump, or -1 if they are in the wrong order. */
  long nanosBetween(long start, long end) {
    Rate known = rate;
    long ticks = end - start;
    if (known != null && ticks >= 0 && ticks < known.briefTicks) {
      return known.briefToNanos(ticks);
    }
    if (ticks < 0) {
      clamped.incrementAndGet();
      return -1;
    }
    return nanosWithoutJumps(start, end);
  }

  long clampedCount() {
    return clamped.get();
  }

  synchronized List<String> incidents() {
    return List.copyOf(incidents);
  }

  /** Compares the counter with the reference, and refines or replaces the rate. */
  void check() {
    String incident = compare();
    if (incident != null) {
      Log.warnOnce("clock incident", "Clock: " + incident + "; Cycles.info() lists any later ones");
    }
  }

  private Rate rate() {
    Rate known = rate;
    return known != null ? known : calibrate();
  }

  private synchronized Rate calibrate() {
    Rate known = rate;
    if (known == null) {
      known = new Rate(Math.max(calibration.measureHz(), LOWEST_HZ));
      restartBaseline();
      rate = known;
    }
    return known;
  }

  private synchronized @Nullable String compare() {
    long hz = hz();
    Sample last = checked;
    if (last == null || baseline == null || nextBaseline == null) {
      return null;
    }
    Sample now = calibration.sample();
    double leadNanos = now.leadNanosSince(last, hz);
    if (Math.abs(leadNanos) > toleranceNanos(now.nanos() - last.nanos())) {
      return recover(last, now, leadNanos);
    }
    if (now.nanos() - nextBaseline.nanos() >= BASELINE_NANOS) {
      baseline = nextBaseline;
      nextBaseline = now;
    }
    if (now.nanos() - baseline.nanos() >= SHORTEST_BASELINE_NANOS) {
      rate = new Rate(Math.max(Math.round(now.hzSince(baseline)), LOWEST_HZ));
    }
    checked = now;
    return null;
  }

  private String recover(Sample last, Sample now, double leadNanos) {
    long oldHz = hz();
    long newHz = calibration.measureHz();
    String incident;
    if (newHz < LOWEST_HZ) {
      incident = "the counter has stopped";
    } else if (Math.abs(newHz - oldHz) > oldHz * TOLERANCE) {
      rate = new Rate(newHz);
      incident = "the counter's rate changed from " + oldHz + " Hz to " + newHz + " Hz";
    } else {
      if (leadNanos >= LEAST_JUMP_NANOS) {
        jump = new Jump(last.ticks(), now.ticks(), certainTicks(last, now, oldHz));
      } else if (leadNanos < 0) {
        jump = null; // the readings that it skipped may now occur
      }
      incident = "the counter jumped by " + Math.round(leadNanos / 1000) + " us";
    }
    restartBaseline();
    if (incidents.size() == INCIDENTS_KEPT) {
      incidents.removeFirst();
    }
    incidents.addLast(incident);
    return incident;
  }

  private void restartBaseline() {
    Sample now = calibration.sample();
    baseline = now;
    nextBaseline = now;
    checked = now;
  }

  private long nanosWithoutJumps(long start, long end) {
    Rate current = rate();
    Sample last = checked;
    Jump known = jump;
    long ticks = end - start;
    if (known != null && known.isWithin(start, end)) {
      ticks -= known.ticks();
    } else if (last != null) {
      // The counter is read first, so that a pause between the reads cannot look like a jump.
      long nowTicks = calibration.counter().getAsLong();
      long nowNanos = calibration.referenceNanos().getAsLong();
      long gained = certainTicks(last.ticks(), nowTicks, nowNanos - last.nanos(), current.hz);
      if (gained > 0 && current.toNanos(gained) >= LEAST_JUMP_NANOS) {
        ticks -= new Jump(last.ticks(), nowTicks, gained).isWithin(start, end) ? gained : 0;
      }
    }
    return current.toNanos(ticks);
  }

  private static long certainTicks(Sample before, Sample after, long hz) {
    return certainTicks(before.ticks(), after.ticks(), after.nanos() - before.nanos(), hz);
  }

  /** Returns the ticks between two readings that neither {@code nanos} nor drift can explain. */
  private static long certainTicks(long before, long after, long nanos, long hz) {
    return after - before - (long) ((nanos + toleranceNanos(nanos)) * hz / 1e9);
  }

  private static double toleranceNanos(long nanos) {
    return nanos * TOLERANCE + SAMPLE_ERROR_NANOS;
  }
}

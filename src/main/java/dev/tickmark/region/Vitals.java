package dev.tickmark.region;

import dev.tickmark.clock.Cycles;
import dev.tickmark.counter.system.Figure;
import dev.tickmark.platform.JvmFigures;
import java.util.concurrent.locks.LockSupport;

/**
 * The running counts of one thread that help to say why a call was slow.
 *
 * <p>Page faults and collector pauses are too dear to read for each call, so a call begins with a
 * reading that may be 100 us old. That is at most a tenth of any call that is worth explaining.
 * What the thread waits for is not counted anywhere, so the {@link Lookout} samples it.
 */
final class Vitals {
  private static final int READINGS_PER_SECOND = 10_000;

  /** The counts at one moment, or their change. One that cannot be read is negative. */
  static final class Signs {
    long faults = -1;
    long gcPauses = -1;
    long gcPauseNanos = -1;

    // How often the lookout has seen the thread in each state.
    int runnable;
    int blocked;
    int parked;
    int asleep;
  }

  private final Thread thread = Thread.currentThread();
  private final boolean platform;
  private final long freshCycles = Cycles.frequency() / READINGS_PER_SECOND;

  /** The lookout writes the sightings, and the owner may see them a little late. */
  private final Signs latest = new Signs();

  private long readAt = Cycles.now() - 2 * freshCycles;
  private String parkedOn = "";

  Vitals(boolean platform) {
    this.platform = platform;
    if (platform) {
      Lookout.add(this);
    }
  }

  /** Copies the counts as of a reading of the clock, and returns that or a later reading. */
  long copyTo(Signs copy, long now) {
    if (Math.abs(now - readAt) > freshCycles) {
      read(now);
      now = Cycles.now();
    }
    copy.faults = latest.faults;
    copy.gcPauses = latest.gcPauses;
    copy.gcPauseNanos = latest.gcPauseNanos;
    copy.runnable = latest.runnable;
    copy.blocked = latest.blocked;
    copy.parked = latest.parked;
    copy.asleep = latest.asleep;
    return now;
  }

  /** Returns how much each count has grown. */
  Signs since(Signs start) {
    read(Cycles.now());
    Signs change = new Signs();
    change.faults = change(start.faults, latest.faults);
    change.gcPauses = change(start.gcPauses, latest.gcPauses);
    change.gcPauseNanos = change(start.gcPauseNanos, latest.gcPauseNanos);
    change.runnable = latest.runnable - start.runnable;
    change.blocked = latest.blocked - start.blocked;
    change.parked = latest.parked - start.parked;
    change.asleep = latest.asleep - start.asleep;
    return change;
  }

  /** Returns the name of the class that the thread was last seen parked on. */
  String parkedOn() {
    return parkedOn;
  }

  /** Notes what the thread is doing, and returns whether it is alive. For the lookout alone. */
  boolean sight() {
    Thread.State state = thread.getState();
    Object blocker = LockSupport.getBlocker(thread);
    if (state == Thread.State.RUNNABLE) {
      latest.runnable++;
    } else if (state == Thread.State.BLOCKED) {
      latest.blocked++;
    } else if (blocker != null) {
      parkedOn = blocker.getClass().getName();
      latest.parked++;
    } else {
      latest.asleep++;
    }
    return state != Thread.State.TERMINATED;
  }

  private void read(long now) {
    readAt = now;
    if (platform) {
      Lookout.want();
      latest.faults = Figure.FAULTS.read();
    }
    latest.gcPauses = JvmFigures.gcPauses();
    latest.gcPauseNanos = JvmFigures.gcPauseNanos();
  }

  private static long change(long start, long end) {
    return start < 0 || end < 0 ? -1 : end - start;
  }
}

package dev.tickmark.region;

import dev.tickmark.platform.BackgroundThread;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A thread that samples the states of the threads whose slow calls are kept, since by a call's end
 * nothing tells a lock from a sleep. Reading a state stops no thread.
 *
 * <p>It looks twice within the shortest slow call, but no more than once a millisecond and a
 * hundredth of its time. When no call begins, it looks less and less often, and then ends.
 */
final class Lookout implements Runnable {
  private static final long SHORTEST_PAUSE_NANOS = 1_000_000;
  private static final long LONGEST_PAUSE_NANOS = 100_000_000;
  private static final long DOZE_AFTER_NANOS = 1_000_000_000;
  private static final long END_AFTER_NANOS = 60_000_000_000L;
  private static final long NANOS_PER_SIGHTING = 20;

  private static final int WANTED = 0;
  private static final int AWAKE = 1;
  private static final int DOZING = 2;
  private static final int ENDED = 3;

  private static final Queue<Vitals> THREADS = new ConcurrentLinkedQueue<>();
  private static final AtomicInteger STATE = new AtomicInteger(ENDED);
  private static volatile @Nullable Thread thread;

  private Lookout() {}

  static void add(Vitals vitals) {
    THREADS.add(vitals);
  }

  /** Says that a call is beginning. */
  static void want() {
    int was = STATE.get() == WANTED ? WANTED : STATE.getAndSet(WANTED);
    if (was == DOZING) {
      LockSupport.unpark(thread);
    } else if (was == ENDED) {
      try {
        BackgroundThread.detached("lookout", new Lookout()).start();
      } catch (OutOfMemoryError | SecurityException e) {
        // Slow calls then say only that they were off the CPU.
      }
    }
  }

  @Override
  public void run() {
    thread = Thread.currentThread();
    for (long wantedAt = System.nanoTime(); ; ) {
      long pause = look();
      wantedAt = STATE.compareAndSet(WANTED, AWAKE) ? System.nanoTime() : wantedAt;
      long idleNanos = System.nanoTime() - wantedAt;
      if (idleNanos > END_AFTER_NANOS && STATE.compareAndSet(DOZING, ENDED)) {
        return;
      } else if (idleNanos > DOZE_AFTER_NANOS && STATE.compareAndExchange(AWAKE, DOZING) > WANTED) {
        pause = Math.max(pause, idleNanos / 16);
      }
      BackgroundThread.pause(pause);
    }
  }

  /** Returns how long to pause. */
  private static long look() {
    try {
      return Math.max(usualPause(), 100 * NANOS_PER_SIGHTING * sightAll());
    } catch (OutOfMemoryError e) {
      return LONGEST_PAUSE_NANOS;
    }
  }

  private static long usualPause() {
    long pause = Math.min(Watches.leastSlowNanos() / 2, LONGEST_PAUSE_NANOS);
    return Math.max(pause, SHORTEST_PAUSE_NANOS);
  }

  /** Returns how many threads there were. */
  private static int sightAll() {
    int count = 0;
    for (var threads = THREADS.iterator(); threads.hasNext(); count++) {
      if (!threads.next().sight()) {
        threads.remove();
      }
    }
    return count;
  }
}

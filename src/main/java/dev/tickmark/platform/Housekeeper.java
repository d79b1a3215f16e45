package dev.tickmark.platform;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The library's one thread. It runs each chore once a second, and more often in its first second.
 *
 * <p>A running thread pins its class loader, which would leak an undeployed application. So under
 * any loader but the system's, the thread ends after a long spell in which nobody called {@link
 * #keepAlive}, and the next call starts another.
 */
public final class Housekeeper implements Runnable {
  private static final long FIRST_PAUSE_NANOS = 8_000_000;
  private static final long LONGEST_PAUSE_NANOS = 1_000_000_000;

  private static final int WANTED = 0;
  private static final int STOPPED = 2;

  private static final boolean DISCARDABLE =
      Housekeeper.class.getClassLoader() != ClassLoader.getSystemClassLoader();
  private static final Housekeeper SHARED =
      new Housekeeper(DISCARDABLE ? Duration.ofMinutes(5) : Duration.ofNanos(Long.MAX_VALUE));

  private final List<Runnable> chores = new CopyOnWriteArrayList<>();
  private final long spellNanos;

  /** How many spells have ended since the last sign of use. */
  private final AtomicInteger idleness = new AtomicInteger(STOPPED);

  Housekeeper(Duration spell) {
    spellNanos = spell.toNanos();
  }

  /** Adds a chore for good. It must be brief; what it throws is logged. */
  public static void schedule(Runnable chore) {
    SHARED.add(chore);
  }

  /** Says that the library is in use. Cheap enough for the hot path. */
  public static void keepAlive() {
    if (DISCARDABLE) {
      SHARED.want();
    }
  }

  void add(Runnable chore) {
    chores.add(chore);
    want();
  }

  void want() {
    if (idleness.get() != WANTED && idleness.getAndSet(WANTED) == STOPPED) {
      try {
        BackgroundThread.detached("housekeeper", this).start();
      } catch (OutOfMemoryError | SecurityException e) {
        Log.warnOnce("housekeeper", "No thread to check the clock and free ended threads: " + e);
      }
    }
  }

  @Override
  public void run() {
    long spellStart = System.nanoTime();
    for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
      // By index, since an iterator could fail for want of heap.
      for (int i = 0; i < chores.size(); i++) {
        BackgroundThread.runGuarded(chores.get(i));
      }

      BackgroundThread.pause(pause);
      if (System.nanoTime() - spellStart >= spellNanos) {
        if (idleness.incrementAndGet() == STOPPED) {
          return;
        }
        spellStart = System.nanoTime();
      }
    }
  }
}

package dev.tickmark.counter.system;

import dev.tickmark.platform.BackgroundThread;
import dev.tickmark.platform.Log;
import dev.tickmark.platform.PerfShim;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The page of a dummy perf event, whose lock word changes whenever the owner is scheduled back in.
 * It holds no descriptor.
 *
 * <p>Only the owner reads the page, and it is unmapped only by the owner or after the owner's end.
 * An owner that has stopped measuring would go on paying at each switch, so the housekeeper then
 * blanks the page: the event goes, and the owner, who may be reading at that moment, finds 0.
 */
final class SwitchPage extends Lease {
  private static final int MAX_PAGES = 1024;
  private static final int IDLE_ROUNDS = 2;
  private static final AtomicInteger PAGES = new AtomicInteger();
  private static final AtomicBoolean TRIED = new AtomicBoolean();
  private static final String CONSEQUENCE =
      "CPU time and context switches stay right, but cost a system call each: ";

  private static volatile boolean proven;
  private static volatile boolean refused;

  final ByteBuffer buffer;

  /** The owner clears this; it need not be exact. */
  int idleRounds;

  private boolean holdsEvent = true;

  private SwitchPage(ByteBuffer buffer) {
    this.buffer = buffer;
  }

  /**
   * Finds out, on a thread of its own, whether the word does move on this kernel. That thread's
   * page is kept for good: whenever a machine has had no perf event for a second, opening the next
   * one stalls for milliseconds, and no application thread should meet that.
   */
  static void prove() {
    if (TRIED.compareAndSet(false, true)) {
      try {
        new BackgroundThread("perf-trial", SwitchPage::trial).start();
      } catch (OutOfMemoryError | SecurityException e) {
        TRIED.set(false);
      }
    }
  }

  static boolean isProven() {
    return proven;
  }

  /** Returns a page for the calling thread, or null if there is none to be had now. */
  static @Nullable SwitchPage tryOpen() {
    if (refused || PAGES.get() >= MAX_PAGES) {
      Lease.releaseEnded();
    }
    ByteBuffer buffer = PAGES.get() < MAX_PAGES ? map(false) : null;
    refused = buffer == null;
    if (buffer == null) {
      return null;
    }
    PAGES.incrementAndGet();
    SwitchPage page = new SwitchPage(buffer);
    page.hold();
    return page;
  }

  @Override
  synchronized void free() {
    PerfShim.SYSTEM.unmap(buffer);
    forgetEvent();
  }

  @Override
  synchronized void tend() {
    if (holdsEvent && ++idleRounds > IDLE_ROUNDS) {
      PerfShim.SYSTEM.blank(buffer);
      forgetEvent();
    }
  }

  private void forgetEvent() {
    if (holdsEvent) {
      holdsEvent = false;
      PAGES.decrementAndGet();
    }
  }

  private static void trial() {
    ByteBuffer page = map(true);
    if (page == null) {
      return;
    }
    int before = PerfPage.lock(page);
    long switches = Figure.SWITCHES.read();
    for (int tries = 0; tries < 100 && Figure.SWITCHES.read() == switches; tries++) {
      LockSupport.parkNanos(100_000);
    }
    proven = before != 0 && PerfPage.lock(page) != before;
    if (!proven) {
      PerfShim.SYSTEM.unmap(page);
      Log.warnOnce(
          "switch page", CONSEQUENCE + "this kernel does not mark switches in a perf page");
    }
  }

  private static @Nullable ByteBuffer map(boolean mayLog) {
    PerfOpener.Opened opened = PerfOpener.SYSTEM.openBriefly(PerfEvent.DUMMY, PerfShim.NO_LEADER);
    String failure = opened.failure();
    ByteBuffer page = null;
    if (failure == null) {
      try {
        if (PerfShim.SYSTEM.enable(opened.descriptor()) == 0) {
          page = PerfPage.map(PerfShim.SYSTEM, opened.descriptor());
        }
      } finally {
        PerfShim.SYSTEM.close(opened.descriptor());
      }
      failure = "this user may lock no more memory; raise `ulimit -l`";
    }
    if (page == null && mayLog) {
      Log.warnOnce(failure, CONSEQUENCE + failure); // one topic with measures that fail alike
    }
    return page;
  }
}

package dev.tickmark.counter.system;

import dev.tickmark.clock.Cycles;
import dev.tickmark.clock.ThreadCpuClock;
import dev.tickmark.perthread.ThreadState;
import dev.tickmark.perthread.ThreadTable;
import dev.tickmark.platform.Housekeeper;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One platform thread's CPU time and context switches, mostly without a system call.
 *
 * <p>While the word in the thread's {@link SwitchPage} stands still, the thread has not left its
 * CPU: the count of switches stands too, and CPU time is the kernel's last answer plus the cycles
 * since. The word is read before the kernel is asked and after the caller has read the clock, so a
 * switch at any point in between only causes another question.
 *
 * <p>Interrupts and a hypervisor take time without a switch, and the kernel may leave that time
 * out. So an answer is trusted for a millisecond at most. If the next is lower than what was
 * reported meanwhile, the clock stands until it has caught up, which keeps totals right.
 */
final class ThreadMeter extends ThreadState {
  static final ThreadTable<ThreadMeter> TABLE =
      new ThreadTable<>() {
        @Override
        protected ThreadMeter create(boolean retirable) {
          return new ThreadMeter();
        }
      };

  private static final long NO_WORD = Long.MIN_VALUE;
  private static final int TRUSTED_PER_SECOND = 1000;
  private static final int QUESTIONS_PER_REVIEW = 32;
  private static final long RETRY_NANOS = 5_000_000_000L;

  static {
    Housekeeper.schedule(TABLE);
  }

  /** How often the kernel has been asked. It wraps. */
  int questions;

  /** The perf events of each meter that has any. */
  final IdentityHashMap<OtherMeasures, PerfCounters> perf = new IdentityHashMap<>(1);

  /** When a refused page or descriptor may be asked for again. */
  private long retryAtNanos = System.nanoTime();

  private final WatchBalance balance = new WatchBalance();
  private @Nullable SwitchPage page;
  private @Nullable ByteBuffer buffer;
  private long reads;

  private long switchesWord = NO_WORD;
  private long switches;

  /** Whether {@code switches} was asked for since the last review, which then need not ask. */
  private boolean switchesAreFresh;

  private long cpuWord = NO_WORD;
  private long anchorCycles;
  private long anchorNanos;
  private long trustedCycles;

  /** In 32.32 fixed point. */
  private long nanosPerCycle;

  private long cpuNanos;

  @SuppressWarnings("unused") // keeps the next object off the cache line of the fields above
  private long p1, p2, p3, p4;

  /** Returns the CPU time as of a reading of the clock that was just made, or -1. */
  long cpuNanos(long cycles) {
    reads++;
    ByteBuffer watched = buffer;
    boolean known = watched != null && PerfPage.lock(watched) == cpuWord && isTrusted(cycles);
    return known ? extrapolate(cycles) : askCpuNanos();
  }

  /** Returns whether {@link #extrapolate} and {@link #lastSwitches} both hold at this reading. */
  boolean isUndisturbed(long cycles) {
    ByteBuffer watched = buffer;
    if (watched == null
        || PerfPage.lock(watched) != cpuWord
        || cpuWord != switchesWord
        || !isTrusted(cycles)) {
      return false;
    }
    reads += 2;
    return true;
  }

  long extrapolate(long cycles) {
    return advance(anchorNanos + (((cycles - anchorCycles) * nanosPerCycle) >> 32));
  }

  long lastSwitches() {
    return switches;
  }

  private boolean isTrusted(long cycles) {
    long age = cycles - anchorCycles;
    return age <= trustedCycles && age >= -trustedCycles;
  }

  /** Returns the count of context switches, or -1. */
  long switches() {
    reads++;
    ByteBuffer watched = buffer;
    return watched != null && PerfPage.lock(watched) == switchesWord ? switches : askSwitches();
  }

  boolean isWatched() {
    return buffer != null;
  }

  boolean mayRetry() {
    return System.nanoTime() - retryAtNanos >= 0;
  }

  void backOff() {
    retryAtNanos = System.nanoTime() + RETRY_NANOS;
  }

  @Override
  protected void retire() {} // leases free themselves

  private long askCpuNanos() {
    long word = beforeQuestion();
    long nanos = ThreadCpuClock.nanos();
    if (nanos < 0) {
      return -1;
    }
    if (word != NO_WORD) {
      anchorCycles = Cycles.now();
      anchorNanos = nanos;
      cpuWord = word;
    }
    return advance(nanos);
  }

  private long askSwitches() {
    long word = beforeQuestion();
    switches = Figure.SWITCHES.read();
    switchesWord = word;
    switchesAreFresh = true;
    return switches;
  }

  private long advance(long nanos) {
    if (nanos < cpuNanos) {
      return cpuNanos;
    }
    cpuNanos = nanos;
    return nanos;
  }

  /** Returns the word that the coming answer will hold for. */
  private long beforeQuestion() {
    boolean quiet = page != null && page.idleRounds > 0; // few questions must not put a review off
    if ((++questions % QUESTIONS_PER_REVIEW == 0 || quiet) && SwitchPage.isProven()) {
      review();
    }
    if (page == null) {
      return NO_WORD;
    }
    page.idleRounds = 0;
    int word = PerfPage.lock(page.buffer);
    if (word == 0) {
      stopWatching(page);
      return NO_WORD;
    }
    return word;
  }

  private void review() {
    balance.book(reads, switchesAreFresh ? switches : Figure.SWITCHES.read());
    switchesAreFresh = false;
    reads = 0;
    if (page != null && balance.isEmpty()) {
      stopWatching(page);
    } else if (page == null && balance.isFull() && mayRetry()) {
      startWatching();
    }
    if (page != null) {
      long hz = Cycles.frequency();
      trustedCycles = hz / TRUSTED_PER_SECOND;
      nanosPerCycle = (1_000_000_000L << 32) / hz;
    }
  }

  private void startWatching() {
    try {
      page = SwitchPage.tryOpen();
    } catch (OutOfMemoryError e) {
      page = null;
    }
    if (page == null) {
      backOff();
    } else {
      buffer = page.buffer;
    }
  }

  private void stopWatching(SwitchPage watched) {
    buffer = null;
    page = null;
    cpuWord = NO_WORD;
    switchesWord = NO_WORD;
    balance.forfeit();
    watched.release();
  }
}

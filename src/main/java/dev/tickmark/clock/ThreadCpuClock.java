package dev.tickmark.clock;

import dev.tickmark.perthread.VirtualThreads;
import dev.tickmark.platform.JvmFigures;
import dev.tickmark.platform.ThreadShim;

/**
 * The calling thread's CPU time: a clock that stands still while the thread sleeps, blocks or waits
 * for a core.
 *
 * <pre>{@code
 * long start = ThreadCpuClock.nanos();
 * work();
 * long cpuNanos = ThreadCpuClock.nanos() - start;
 * }</pre>
 *
 * <p>Each read is a system call.
 */
public final class ThreadCpuClock {
  private static final boolean HAS_SHIM = ThreadShim.unavailableReason() == null;

  private ThreadCpuClock() {}

  /**
   * Returns the nanoseconds that this thread has run for, in user and kernel mode. It returns -1 on
   * a virtual thread, whose time the kernel cannot tell from that of others on the same carrier,
   * and where neither the shim nor the JVM can read the clock.
   */
  public static long nanos() {
    if (VirtualThreads.isVirtual(Thread.currentThread())) {
      return -1;
    }
    return HAS_SHIM ? ThreadShim.cpuNanos() : JvmFigures.threadCpuNanos();
  }
}

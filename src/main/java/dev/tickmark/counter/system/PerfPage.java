package dev.tickmark.counter.system;

import dev.tickmark.platform.PerfShim;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The start of the page that the kernel shares for an event, {@code perf_event_mmap_page}.
 *
 * <pre>
 *  8  u32  lock           changes whenever the kernel rewrites the rest
 * 12  u32  index          the hardware counter plus 1, or 0 while the event has none
 * 16  s64  offset         to add to that counter
 * 24  u64  time_enabled   in nanoseconds, as of the last rewrite
 * 32  u64  time_running
 * 40  u64  capabilities   bit 1: the later bits are valid; bit 2: rdpmc is allowed
 * 48  u16  pmc_width      the counter's bits
 * </pre>
 */
final class PerfPage {
  private static final int LOCK = 8;
  private static final int INDEX = 12;
  private static final int OFFSET = 16;
  private static final int TIME_ENABLED = 24;
  private static final int TIME_RUNNING = 32;
  private static final int CAPABILITIES = 40;
  private static final int PMC_WIDTH = 48;
  private static final long RDPMC_ALLOWED = 0b110;
  private static final int TRIES = 4;

  private PerfPage() {}

  static @Nullable ByteBuffer map(PerfShim shim, int descriptor) {
    ByteBuffer page = shim.map(descriptor);
    return page == null ? null : page.order(ByteOrder.nativeOrder());
  }

  /** Reads the lock word, in its place among the reads before and after it. */
  static int lock(ByteBuffer page) {
    VarHandle.acquireFence();
    int word = page.getInt(LOCK);
    VarHandle.acquireFence();
    return word;
  }

  static boolean allowsRdpmc(ByteBuffer page) {
    return (page.getLong(CAPABILITIES) & RDPMC_ALLOWED) == RDPMC_ALLOWED;
  }

  /**
   * Reads the calling thread's own event without a system call. The times are as of the last
   * rewrite, so only their difference is current.
   *
   * @return false if the kernel must be asked
   */
  static boolean tryRead(ByteBuffer page, PerfShim shim, PerfCount into) {
    for (int tries = 0; tries < TRIES; tries++) {
      int before = lock(page);
      int index = page.getInt(INDEX);
      if (index == 0 || !allowsRdpmc(page)) {
        return false;
      }
      int unusedBits = Long.SIZE - page.getShort(PMC_WIDTH);
      into.count = page.getLong(OFFSET) + (shim.rdpmc(index - 1) << unusedBits >> unusedBits);
      into.enabledNanos = page.getLong(TIME_ENABLED);
      into.runningNanos = page.getLong(TIME_RUNNING);
      if (lock(page) == before) {
        return true;
      }
    }
    return false;
  }
}

package dev.tickmark.platform;

import java.io.File;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Linux's perf events, for the calling thread. A call that returns an {@code int} fails with the
 * negated errno. Tests extend this class to play a machine that they do not have.
 */
public class PerfShim {
  /** The leader to name for an event that starts a group. */
  public static final int NO_LEADER = -1;

  /** The kernel itself. Check {@link ThreadShim#unavailableReason} before using it. */
  public static final PerfShim SYSTEM = new PerfShim();

  /** For tests. */
  protected PerfShim() {}

  /** Returns the descriptor of a new event. A new group counts once it is enabled. */
  public native int open(int type, long config, boolean userOnly, int leader);

  /** Starts a group. */
  public native int enable(int leader);

  /** Closes an event's descriptor. */
  public native void close(int descriptor);

  /**
   * Reads a group's size, nanoseconds enabled, nanoseconds running, and each member's count, and
   * returns the number of words.
   */
  public native int read(int leader, long[] words);

  /** Maps an event's page, or returns null. The page keeps the event open until it is unmapped. */
  public native @Nullable ByteBuffer map(int descriptor);

  /** Unmaps a page. Any later use of it may crash the JVM. */
  public native void unmap(ByteBuffer page);

  /** Lets go of a page's event, and leaves zeros to be read until the page is unmapped. */
  public native void blank(ByteBuffer page);

  /** Reads a hardware counter. This crashes the JVM unless a mapped page allows it. */
  public native long rdpmc(int counter);

  /** Returns how many descriptors the process may have open, or -1. */
  public native long descriptorLimit();

  /** Returns the value of {@code kernel.perf_event_paranoid}, or "" if it is hidden. */
  public String paranoia() {
    return Clocksource.text(new File("/proc/sys/kernel/perf_event_paranoid"));
  }

  /** Returns whether the kernel has found hardware counters in the CPU's cores. */
  public boolean hasPmu() {
    // A core's PMU is named "cpu" or, on Arm and on hybrid CPUs, lists the cores that it covers.
    File[] sources = new File("/sys/bus/event_source/devices").listFiles();
    return sources != null
        && Arrays.stream(sources)
            .anyMatch(
                source -> source.getName().equals("cpu") || new File(source, "cpus").exists());
  }
}

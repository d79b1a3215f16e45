package dev.tickmark.platform;

import org.jspecify.annotations.Nullable;

/** What the kernel has counted for the calling thread. None of it needs a privilege. */
public final class ThreadShim {
  /** For {@link #usage}: context switches, voluntary or not. */
  public static final int SWITCHES = 1;

  /** For {@link #usage}: page faults that needed no I/O. */
  public static final int MINOR_FAULTS = 1 << 1;

  /** For {@link #usage}: page faults that waited for I/O. */
  public static final int MAJOR_FAULTS = 1 << 2;

  private static final @Nullable String UNAVAILABLE_REASON = load();

  private ThreadShim() {}

  /** Returns why neither these natives nor {@link PerfShim}'s may be called, or null. */
  public static @Nullable String unavailableReason() {
    return UNAVAILABLE_REASON;
  }

  /** Returns the CPU time used, or -1. */
  public static native long cpuNanos();

  /** Returns the sum of the counts whose bits are set, or -1. */
  public static native long usage(int counts);

  private static @Nullable String load() {
    if (!Platform.isLinux()) {
      return "only Linux gives a thread these counts";
    }
    try {
      JniShim.load();
      return null;
    } catch (ShimException e) {
      return String.valueOf(e.getMessage());
    }
  }
}

package dev.tickmark.perthread;

import dev.tickmark.platform.Settings;
import dev.tickmark.text.Quantities;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The cap on the heap that measurements may hold: {@code tickmark.memory}, else 64 MB or a quarter
 * of the heap, whichever is less.
 */
public final class MemoryCap {
  /** What memory is for. As it runs short, the use that is least missed is refused first. */
  public enum Use {
    /** One thread's own storage. Without it the thread shares, and is slower. */
    OWNED(2),
    /** A new name. Without it the name's figures go to an overflow row. */
    NAME(3),
    /** Storage that threads share. Without it detail is lost. */
    SHARED(4);

    private final int quarters;

    Use(int quarters) {
      this.quarters = quarters;
    }
  }

  private static final long MEGABYTE = 1 << 20;
  private static final long LIMIT_BYTES = configuredLimitBytes();
  private static final AtomicLong USED_BYTES = new AtomicLong();

  private MemoryCap() {}

  /** Takes {@code bytes} if that leaves the total within the share allowed for this use. */
  public static boolean tryReserve(Use use, long bytes) {
    long ceiling = LIMIT_BYTES / 4 * use.quarters;
    for (long used; (used = USED_BYTES.get()) + bytes <= ceiling; ) {
      if (USED_BYTES.compareAndSet(used, used + bytes)) {
        return true;
      }
    }
    return false;
  }

  /** Takes what exact counts cannot do without; a negative amount gives memory back. */
  public static void charge(long bytes) {
    USED_BYTES.addAndGet(bytes);
  }

  /** Returns the cap. */
  public static long limitBytes() {
    return LIMIT_BYTES;
  }

  /** Returns how much is taken. */
  public static long usedBytes() {
    return USED_BYTES.get();
  }

  /** Returns the cap, worded for a warning that it was reached. */
  public static String describe() {
    return "the memory cap of " + LIMIT_BYTES / MEGABYTE + " MB (-Dtickmark.memory raises it)";
  }

  private static long configuredLimitBytes() {
    String size = Settings.get("memory");
    if (size != null) {
      try {
        long bytes = Quantities.bytes(size);
        if (bytes >= MEGABYTE) {
          return bytes;
        }
      } catch (IllegalArgumentException e) {
        // Gets the same warning as a size that is too small.
      }
      Settings.ignore("memory", size, "a size of 1m or more, such as 128m or 1g");
    }
    return Math.min(64 * MEGABYTE, Runtime.getRuntime().maxMemory() / 4);
  }
}

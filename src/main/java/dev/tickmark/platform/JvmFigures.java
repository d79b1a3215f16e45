package dev.tickmark.platform;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** What the JVM's management beans count. Each figure is -1 where the JVM does not provide it. */
public final class JvmFigures {
  // A trimmed runtime may lack either module, and then the classes below cannot be linked.
  private static final boolean HAS_BEANS =
      ModuleLayer.boot().findModule("jdk.management").isPresent();

  private JvmFigures() {}

  /** Returns the calling platform thread's CPU time. */
  public static long threadCpuNanos() {
    return HAS_BEANS ? Threads.cpuNanos() : -1;
  }

  /** Returns how much heap the calling platform thread has allocated. */
  public static long threadAllocatedBytes() {
    return HAS_BEANS ? Threads.allocatedBytes() : -1;
  }

  /** Returns how often the collector has paused the application. */
  public static long gcPauses() {
    return HAS_BEANS ? Pauses.total(false) : -1;
  }

  /** Returns the length of those pauses, which the JVM keeps in whole milliseconds. */
  public static long gcPauseNanos() {
    return HAS_BEANS ? Pauses.total(true) : -1;
  }

  /** Returns how much of the heap is taken, garbage included. */
  public static long heapUsedBytes() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory();
  }

  private static final class Threads {
    static final @Nullable ThreadMXBean BEAN =
        ManagementFactory.getThreadMXBean() instanceof ThreadMXBean bean ? bean : null;

    static long cpuNanos() {
      return BEAN != null && BEAN.isCurrentThreadCpuTimeSupported()
          ? BEAN.getCurrentThreadCpuTime()
          : -1;
    }

    static long allocatedBytes() {
      return BEAN != null && BEAN.isThreadAllocatedMemorySupported()
          ? BEAN.getCurrentThreadAllocatedBytes()
          : -1;
    }
  }

  private static final class Pauses {
    // ZGC and Shenandoah report their concurrent cycles in beans of their own, beside the pauses.
    static final GarbageCollectorMXBean[] BEANS =
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(bean -> !bean.getName().endsWith("Cycles"))
            .toArray(GarbageCollectorMXBean[]::new);

    static long total(boolean nanos) {
      long total = 0;
      for (GarbageCollectorMXBean bean : BEANS) {
        long figure = nanos ? bean.getCollectionTime() * 1_000_000 : bean.getCollectionCount();
        if (figure < 0) {
          return -1;
        }
        total += figure;
      }
      return total;
    }
  }
}

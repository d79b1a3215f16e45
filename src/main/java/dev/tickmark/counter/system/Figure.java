package dev.tickmark.counter.system;

import dev.tickmark.clock.ThreadCpuClock;
import dev.tickmark.counter.Event;
import dev.tickmark.counter.Mode;
import dev.tickmark.perthread.VirtualThreads;
import dev.tickmark.platform.JvmFigures;
import dev.tickmark.platform.ThreadShim;
import org.jspecify.annotations.Nullable;

/**
 * An event that needs neither a descriptor nor a privilege.
 *
 * <p>Some have perf's names but come from {@code getrusage} and the thread's clock: to a user who
 * may not count in the kernel, perf's own context switches silently read 0.
 */
public enum Figure {
  CPU_TIME("task-clock", "Nanoseconds that the thread ran for"),
  SWITCHES("context-switches", "Times that the thread left its CPU"),
  FAULTS("page-faults", "Page faults of the thread"),
  MINOR_FAULTS("minor-faults", "Page faults that needed no I/O"),
  MAJOR_FAULTS("major-faults", "Page faults that waited for I/O"),
  ALLOCATED("alloc", "Bytes of heap that the thread allocated"),
  GC_PAUSES("gc-pauses", "Collector pauses in the JVM"),
  GC_PAUSE_TIME("gc-pause-time", "Nanoseconds of those pauses, in whole milliseconds"),
  HEAP_USED("heap-used", "Bytes of heap taken, garbage included");

  private static final boolean HAS_SHIM = ThreadShim.unavailableReason() == null;

  private final String eventName;
  private final String description;

  Figure(String eventName, String description) {
    this.eventName = eventName;
    this.description = description;
  }

  static @Nullable Figure named(String name) {
    return switch (name) {
      case "cpu", "cpu-clock" -> CPU_TIME;
      case "cs" -> SWITCHES;
      case "faults" -> FAULTS;
      default -> {
        for (Figure figure : values()) {
          if (figure.eventName.equals(name)) {
            yield figure;
          }
        }
        yield null;
      }
    };
  }

  /** Returns the name under which a region's measure appears. */
  String measureName() {
    return this == CPU_TIME ? "cpu" : eventName;
  }

  /** Returns this event's entry in a list. */
  public Event describe() {
    Event.Origin origin = isKernels() ? Event.Origin.KERNEL : Event.Origin.JVM;
    return new Event(eventName, origin, mode(), description, unavailableReason());
  }

  Mode mode() {
    return this == HEAP_USED ? Mode.INSTANT : Mode.DELTA;
  }

  boolean isPerThread() {
    return isKernels() || this == ALLOCATED;
  }

  /** Returns the figure, or -1. One that is per thread must not be read on a virtual thread. */
  public long read() {
    return switch (this) {
      case CPU_TIME -> ThreadCpuClock.nanos();
      case SWITCHES -> usage(ThreadShim.SWITCHES);
      case FAULTS -> usage(ThreadShim.MINOR_FAULTS | ThreadShim.MAJOR_FAULTS);
      case MINOR_FAULTS -> usage(ThreadShim.MINOR_FAULTS);
      case MAJOR_FAULTS -> usage(ThreadShim.MAJOR_FAULTS);
      case ALLOCATED -> JvmFigures.threadAllocatedBytes();
      case GC_PAUSES -> JvmFigures.gcPauses();
      case GC_PAUSE_TIME -> JvmFigures.gcPauseNanos();
      case HEAP_USED -> JvmFigures.heapUsedBytes();
    };
  }

  /** Returns why no thread can read this, or null. A virtual thread can tell only in part. */
  @Nullable String unavailableReason() {
    boolean cannotTry = isPerThread() && VirtualThreads.isVirtual(Thread.currentThread());
    boolean available = cannotTry ? HAS_SHIM || this == CPU_TIME || this == ALLOCATED : read() >= 0;
    return available ? null : failure();
  }

  /** Explains a read of -1. */
  String failure() {
    if (!isKernels()) {
      return "this JVM does not count it, or has been told not to; it needs the module jdk.management";
    }
    return HAS_SHIM
        ? "the kernel refused to tell; allow getrusage and clock_gettime in the sandbox"
        : "it needs the shim, and " + ThreadShim.unavailableReason();
  }

  private boolean isKernels() {
    return compareTo(ALLOCATED) < 0;
  }

  private static long usage(int counts) {
    return HAS_SHIM ? ThreadShim.usage(counts) : -1;
  }
}

package dev.tickmark.agent;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Removal;
import dev.tickmark.recording.write.IntervalSource;
import dev.tickmark.recording.write.Intervals;
import dev.tickmark.region.RegionStats;
import dev.tickmark.trace.Tracing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one recording or command sees: its own methods, and the application's regions and counters.
 */
final class Session implements IntervalSource, AutoCloseable {
  private final @Nullable TimedMethods methods;
  private final @Nullable Measuring measuring;
  private final Feeds libraries;
  private final Intervals intervals;
  private final Tracing tracing;
  private volatile boolean ending;

  /** Takes over the methods' probes, if there are any. */
  Session(
      @Nullable TimedMethods methods,
      @Nullable Measuring measuring,
      LibraryCopies libraries,
      Tracing tracing) {
    this.measuring = measuring;
    this.methods = methods;
    this.tracing = tracing;
    this.libraries = new Feeds(libraries, tracing);
    intervals = Intervals.fromNow(tracing);
  }

  /** Returns whether the selectors have matched nothing, and are not waiting for a class. */
  boolean isHopeless() {
    return methods != null && methods.notices.isHopeless();
  }

  boolean hasNothingToShow() {
    return methods == null && libraries.isEmpty();
  }

  /** Says that the next interval is the last. */
  void end() {
    ending = true;
  }

  /** Returns what has happened since the last time. */
  @Override
  public Interval get() {
    Interval all = intervals.get(methods != null ? methods : name -> false);
    List<RegionStats> regions = new ArrayList<>(all.regions());
    List<byte[]> trace = new ArrayList<>(all.trace());
    List<CounterValue> counters = new ArrayList<>();
    List<Removal> removals = List.of();
    boolean last = ending || isExiting();
    List<Notice> notices = new ArrayList<>(all.notices());
    double overhead = Interval.UNKNOWN;
    if (methods != null) {

      removals = methods.newRemovals();
      notices.addAll(methods.notices.next(last));
      overhead = methods.overhead();
    }
    for (Interval library : libraries.read()) {
      regions.addAll(library.regions());
      counters.addAll(library.counters());
      notices.addAll(library.notices());
      trace.addAll(library.trace());
    }
    if (measuring != null) {
      notices.addAll(measuring.notices(regions, last));
      regions.replaceAll(measuring::withOwnSlowCalls);
    }
    // Each copy of the library writes its own trace at a slow call; the others learn of it here.
    if (tracing == Tracing.RECENT
        && regions.stream().anyMatch(region -> !region.slowCalls().isEmpty())) {
      var unusedKeepsOne = writeRecent();
    }
    return new Interval(
        all.end(),
        all.startNanos(),
        all.endNanos(),
        regions,
        counters,
        overhead,
        removals,
        notices,
        trace);
  }

  @Override
  public boolean isTracing() {
    return tracing != Tracing.OFF;
  }

  @Override
  public boolean drainTrace() {
    boolean filling = intervals.drainTrace();
    return libraries.drainTrace() || filling;
  }

  /** Has the recent trace written, and returns whether this session keeps one. */
  boolean writeRecent() {
    if (tracing == Tracing.RECENT) {
      Tracing.writeRecent();
      libraries.writeRecent();
    }
    return tracing == Tracing.RECENT && !ending;
  }

  /** Takes out the probes that no other session wants. */
  @Override
  public void close() {
    ending = true;
    try (methods;
        measuring;
        intervals) {
      libraries.close();
    }
  }

  /** The hooks cannot be changed once the exit has begun, and nothing else tells of it. */
  private static boolean isExiting() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }
}

package dev.tickmark.agent;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Intervals;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Removal;
import dev.tickmark.region.RegionStats;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one recording or command sees: its own methods, and the application's regions and counters.
 */
final class Session implements Supplier<Interval>, AutoCloseable {
  private final @Nullable TimedMethods methods;
  private final @Nullable Measuring measuring;
  private final LibraryCopies.Follower libraries;
  private final Intervals intervals = Intervals.fromNow();
  private volatile boolean ending;

  /** Takes over the methods' probes, if there are any. */
  Session(
      @Nullable TimedMethods methods,
      @Nullable Measuring measuring,
      LibraryCopies.Follower libraries) {
    this.measuring = measuring;
    this.methods = methods;
    this.libraries = libraries;
  }

  /** Returns whether the selectors have matched nothing, and are not waiting for a class. */
  boolean isHopeless() {
    return methods != null && methods.notices.isHopeless();
  }

  /** Says that the next interval is the last. */
  void end() {
    ending = true;
  }

  /** Returns what has happened since the last time. */
  @Override
  public Interval get() {
    Interval all = intervals.get();
    List<RegionStats> regions = new ArrayList<>();
    List<CounterValue> counters = new ArrayList<>();
    List<Removal> removals = List.of();
    boolean last = ending || isExiting();
    List<Notice> notices = new ArrayList<>();
    double overhead = Interval.UNKNOWN;
    if (methods != null) {
      regions.addAll(methods.pick(all.regions()));
      removals = methods.newRemovals();
      notices.addAll(methods.notices.next(last));
      overhead = methods.overhead();
    }
    for (Interval library : libraries.read()) {
      regions.addAll(library.regions());
      counters.addAll(library.counters());
      notices.addAll(library.notices());
    }
    if (measuring != null) {
      notices.addAll(measuring.notices(regions, last));
    }
    return new Interval(
        all.end(),
        all.startNanos(),
        all.endNanos(),
        regions,
        counters,
        overhead,
        removals,
        notices);
  }

  /** Takes out the probes that no other session wants. */
  @Override
  public void close() {
    try (methods;
        measuring) {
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

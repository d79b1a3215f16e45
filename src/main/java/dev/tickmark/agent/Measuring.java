package dev.tickmark.agent;

import dev.tickmark.agent.weave.Weave;
import dev.tickmark.counter.system.Meter;
import dev.tickmark.counter.system.SystemEvents;
import dev.tickmark.platform.Log;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.region.AgentWishes;
import dev.tickmark.region.Measure;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.StatsCodec;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One session's {@code measure} and {@code slow}, for as long as it lasts: on its methods, and on
 * the regions of the application's copies of the library.
 */
final class Measuring implements Consumer<Module>, AutoCloseable {
  private final List<String> measures;
  private final long slowNanos;
  private final LibraryCopies libraries;
  private final boolean watched;
  private volatile @Nullable Runnable ownWithdrawal;

  /** Weak in its values too, since a copy holds its own for as long as it is wanted. */
  private final Map<Module, WeakReference<Runnable>> withdrawals = new WeakHashMap<>();

  private final List<Notice> notices = new ArrayList<>();

  /** The measures that have covered no call yet, and have not been reported for that. */
  private final Set<String> unseen = new LinkedHashSet<>();

  private boolean sawCalls;
  private boolean closed;

  Measuring(Options options, LibraryCopies libraries, boolean watched) {
    Duration slow = options.slow();
    measures = options.measures();
    slowNanos = slow == null ? Long.MAX_VALUE : slow.toNanos();
    this.libraries = libraries;
    this.watched = watched;
    measures.forEach(measure -> unseen.add(Meter.usualName(measure)));
    libraries.listen(this);
  }

  /**
   * Starts a weave so that no call through its probes goes unmeasured. The first wish meets each
   * method as it gets probes, and the second those that have another session's already.
   */
  void start(Weave weave) {
    Runnable early = AgentWishes.watch(weave::includes, measures, slowNanos);
    try {
      weave.start();
      ownWithdrawal = AgentWishes.watch(weave::includes, measures, slowNanos);
    } finally {
      early.run();
    }
  }

  /** Passes the options on to one of the application's copies, once. */
  @Override
  public synchronized void accept(Module copy) {
    if (closed || withdrawals.containsKey(copy)) {
      return;
    }
    Runnable withdrawal = null;
    try {
      Predicate<String> all = name -> true;
      Class<?> wishes = libraries.open(copy, AgentWishes.class);
      BorrowedCounters.add(wishes.getMethod("counters").invoke(null));
      withdrawal =
          (Runnable)
              wishes
                  .getMethod("watch", Predicate.class, List.class, long.class)
                  .invoke(null, all, measures, slowNanos);
    } catch (ReflectiveOperationException | LinkageError e) {
      warn("The regions of the application's copy of Tickmark cannot be measured: " + e);
    }
    withdrawals.put(copy, new WeakReference<>(withdrawal));
  }

  /** Leaves out the calls that only a lower threshold, of another session's, has kept. */
  RegionStats withOwnSlowCalls(RegionStats region) {
    if (slowNanos == Long.MAX_VALUE || region.slowCalls().isEmpty()) {
      return region;
    }
    return StatsCodec.with(
        region,
        region.measures(),
        region.slowCalls().stream().filter(call -> call.nanos() >= slowNanos).toList());
  }

  /** Returns what there is to say, having seen these calls, of measures that cover none. */
  synchronized List<Notice> notices(List<RegionStats> regions, boolean last) {
    for (RegionStats region : regions) {
      sawCalls = true;
      region.measures().stream().map(Measure::name).forEach(unseen::remove);
    }
    for (String measure : List.copyOf(unseen)) {
      // A library may yet declare a counter, so a recording gives that until its end.
      boolean due = SystemEvents.has(measure) || (sawCalls && (last || watched));
      String reason = due ? Meter.unavailableReason(measure) : null;
      if (reason != null) {
        unseen.remove(measure);
        String text = "The measure " + measure + " is unavailable: " + reason;
        warn(text);
        if (!watched) {
          Log.warnOnce(reason, text);
        }
      }
    }
    List<Notice> news = List.copyOf(notices);
    notices.clear();
    return news;
  }

  @Override
  public synchronized void close() {
    closed = true;
    libraries.stopListening(this);
    if (ownWithdrawal != null) {
      ownWithdrawal.run();
    }
    for (var reference : withdrawals.values()) {
      Runnable withdrawal = reference.get();
      if (withdrawal != null) {
        withdrawal.run();
      }
    }
  }

  private void warn(String text) {
    notices.add(new Notice(Notice.Severity.WARNING, text));
  }
}

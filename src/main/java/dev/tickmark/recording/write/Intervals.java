package dev.tickmark.recording.write;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.library.CounterReader;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.region.RegionReader;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.StatsCodec;
import dev.tickmark.trace.Tracing;
import dev.tickmark.trace.buffer.Backlog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Cuts this JVM's calls into consecutive intervals, so that each call is in exactly one. */
public final class Intervals implements IntervalSource, AutoCloseable {
  private static final Notice DROPPED =
      new Notice(
          Notice.Severity.WARNING,
          "The trace lacks events that came faster than they could be written, or met the memory cap; `export` counts them");

  private final RegionReader reader = new RegionReader();
  private final CounterReader counters = new CounterReader();
  private final @Nullable Backlog backlog;
  private Set<String> knownCounters = Set.of();
  private long lastNanos = System.nanoTime();

  private Intervals(Tracing tracing) {
    backlog = tracing == Tracing.OFF ? null : Backlog.open(tracing == Tracing.RECENT);
  }

  /** Returns a source whose first interval also holds every call made before now. */
  public static Intervals withEarlierCalls(Tracing tracing) {
    return new Intervals(tracing);
  }

  /** Returns a source that leaves out the calls made before now. */
  public static Intervals fromNow(Tracing tracing) {
    Intervals intervals = new Intervals(tracing);
    intervals.reader.read();
    intervals.counters.read();
    return intervals;
  }

  @Override
  public Interval get() {
    return get(null);
  }

  /** Returns what has happened since the last time in the regions whose names pass, or in all. */
  public synchronized Interval get(@Nullable Predicate<String> names) {
    long startNanos = lastNanos;
    Instant end = Instant.now();
    lastNanos = System.nanoTime();
    List<RegionStats> changed = new ArrayList<>();
    for (RegionStats region : reader.read()) {
      if (region.count() > 0 && (names == null || names.test(region.name()))) {
        changed.add(region);
      }
    }
    Interval interval = Interval.of(end, startNanos, lastNanos, changed, counterNews());
    Backlog.Batch batch = backlog == null ? null : backlog.take(id -> name(id, names));
    if (batch == null) {
      return interval;
    }
    return interval
        .with(Interval.UNKNOWN, List.of(), batch.dropped() > 0 ? List.of(DROPPED) : List.of())
        .withTrace(List.of(batch.bytes()));
  }

  @Override
  public boolean isTracing() {
    return backlog != null;
  }

  @Override
  public boolean drainTrace() {
    return backlog != null && backlog.drain();
  }

  /** Stops tracing, unless another recording wants it. */
  @Override
  public void close() {
    if (backlog != null) {
      backlog.close();
    }
  }

  private static @Nullable String name(int regionId, @Nullable Predicate<String> names) {
    String name = StatsCodec.regionName(regionId);
    return names == null || names.test(name) ? name : null;
  }

  private List<CounterValue> counterNews() {
    List<CounterValue> news = new ArrayList<>();
    Set<String> present = new HashSet<>();
    for (CounterValue counter : counters.read()) {
      Number value = counter.value();
      boolean still = counter.mode() == Mode.DELTA && value != null && value.doubleValue() == 0;
      if (!still || !knownCounters.contains(counter.name())) {
        news.add(counter);
      }
      present.add(counter.name());
    }
    knownCounters = present;
    return news;
  }
}

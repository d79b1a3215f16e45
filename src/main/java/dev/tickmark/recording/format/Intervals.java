package dev.tickmark.recording.format;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.library.CounterReader;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.region.RegionReader;
import dev.tickmark.region.RegionStats;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Cuts this JVM's calls into consecutive intervals, so that each call is in exactly one. */
public final class Intervals implements Supplier<Interval> {
  private final RegionReader reader = new RegionReader();
  private final CounterReader counters = new CounterReader();
  private Set<String> knownCounters = Set.of();
  private long lastNanos = System.nanoTime();

  private Intervals() {}

  /** Returns a source whose first interval also holds every call made before now. */
  public static Intervals withEarlierCalls() {
    return new Intervals();
  }

  /** Returns a source that leaves out the calls made before now. */
  public static Intervals fromNow() {
    Intervals intervals = new Intervals();
    intervals.reader.read();
    intervals.counters.read();
    return intervals;
  }

  /** Returns the calls since the last time. */
  @Override
  public synchronized Interval get() {
    long startNanos = lastNanos;
    Instant end = Instant.now();
    lastNanos = System.nanoTime();
    List<RegionStats> changed = new ArrayList<>();
    for (RegionStats region : reader.read()) {
      if (region.count() > 0) {
        changed.add(region);
      }
    }
    return new Interval(
        end, startNanos, lastNanos, changed, counterNews(), Interval.UNKNOWN, List.of(), List.of());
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

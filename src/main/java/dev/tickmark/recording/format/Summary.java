package dev.tickmark.recording.format;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Any number of intervals, from any number of JVMs, merged by region name. Its memory grows with
 * the names, and not with the intervals. It is for one thread at a time.
 */
public final class Summary {
  private record Dated(CounterValue counter, Instant end) {}

  private final Map<String, Dated> counters = new TreeMap<>();
  private final Map<String, Tally> tallies = new LinkedHashMap<>();
  private final Remarks remarks = new Remarks();
  private @Nullable Instant start;
  private @Nullable Instant end;
  private double overheadNanos;
  private double estimatedNanos;

  /** Creates an empty summary. */
  public Summary() {}

  /** Adds an interval. */
  public void add(Interval interval) {
    for (RegionStats region : interval.regions()) {
      Tally tally = tallies.get(region.name());
      if (tally == null) {
        tally = new Tally();
        tallies.put(region.name(), tally);
      }
      tally.add(region);
    }
    for (CounterValue counter : interval.counters()) {
      add(counter, interval.end());
    }
    remarks.add(interval);
    if (interval.nanos() > 0) {
      start = start == null || interval.start().isBefore(start) ? interval.start() : start;
      end = end == null || interval.end().isAfter(end) ? interval.end() : end;
    }
    if (!Double.isNaN(interval.overhead())) {
      double weight = (double) Math.max(1, interval.nanos());
      overheadNanos += interval.overhead() * weight;
      estimatedNanos += weight;
    }
  }

  /** Adds a notice, unless one with the same text is there. */
  public void add(Notice notice) {
    remarks.add(notice);
  }

  private void add(CounterValue counter, Instant time) {
    Dated known = counters.get(counter.name());
    if (known != null && time.isBefore(known.end())) {
      counters.put(counter.name(), new Dated(counter.followedBy(known.counter()), known.end()));
    } else {
      CounterValue both = known == null ? counter : known.counter().followedBy(counter);
      counters.put(counter.name(), new Dated(both, time));
    }
  }

  /** Returns the sum of each running total and the latest of each level, in order of name. */
  public List<CounterValue> counters() {
    List<CounterValue> values = new ArrayList<>();
    for (Dated dated : counters.values()) {
      values.add(dated.counter());
    }
    return values;
  }

  /** Returns the figures of each region that had calls. */
  public List<RegionStats> regions() {
    List<RegionStats> regions = new ArrayList<>();
    for (Map.Entry<String, Tally> tally : tallies.entrySet()) {
      regions.add(tally.getValue().stats(tally.getKey()));
    }
    return regions;
  }

  /** Returns the name of each region that had calls. */
  public Set<String> names() {
    return Collections.unmodifiableSet(tallies.keySet());
  }

  /** Returns the figures of one region, which are empty if it had no calls. */
  public RegionStats region(String name) {
    Tally tally = tallies.get(name);
    return (tally == null ? new Tally() : tally).stats(name);
  }

  /** Returns the earliest removal of each method. */
  public List<Removal> removals() {
    return remarks.removals();
  }

  /** Returns each distinct notice, losses included. */
  public List<Notice> notices() {
    return remarks.notices();
  }

  /** Returns whether no notice tells of a loss. */
  public boolean isComplete() {
    for (Notice notice : notices()) {
      if (notice.severity() == Notice.Severity.LOSS) {
        return false;
      }
    }
    return true;
  }

  /** Returns the mean overhead, weighted by length, of the intervals that have one; else NaN. */
  public double overhead() {
    return overheadNanos / estimatedNanos;
  }

  /** Returns when the earliest interval began, or null if there was none. */
  public @Nullable Instant start() {
    return start;
  }

  /** Returns when the latest interval ended, or null if there was none. */
  public @Nullable Instant end() {
    return end;
  }
}

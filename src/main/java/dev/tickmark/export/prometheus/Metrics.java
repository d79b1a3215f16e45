package dev.tickmark.export.prometheus;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Removal;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.region.RegionStats;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The totals of all intervals so far, of one JVM or of several. Thread-safe. */
public final class Metrics {
  /** A JVM that has missed this many intervals, and a minute, is taken to have gone. */
  private static final int MISSED_INTERVALS = 3;

  private record Levels(Header run, Instant end, Instant staleAt, List<CounterValue> counters) {}

  private final Summary summary = new Summary();

  /** A level cannot be summed over time, so each JVM has its own. */
  private final Map<String, Levels> levels = new HashMap<>();

  /** The running totals that have gone down, which Prometheus would take for restarts. */
  private final Set<String> fallen = new HashSet<>();

  /** Creates the metrics of no calls. */
  public Metrics() {}

  /** Adds an interval. */
  public synchronized void add(Header run, Interval interval) {
    summary.add(interval);
    for (CounterValue counter : interval.counters()) {
      if (counter.mode() == Mode.DELTA
          && counter.value() != null
          && counter.value().doubleValue() < 0) {
        fallen.add(counter.name());
      }
    }
    if (interval.nanos() > 0) {
      Instant staleAt =
          interval.end().plusNanos(MISSED_INTERVALS * interval.nanos()).plusSeconds(60);
      levels.merge(
          run.pid() + "@" + run.host(),
          new Levels(run, interval.end(), staleAt, levelsIn(interval)),
          (old, now) -> now.end.isBefore(old.end) ? old : now);
    }
  }

  MetricSnapshots snapshots() {
    List<RegionStats> regions;
    List<Removal> removals;
    List<MetricSnapshot> all;
    synchronized (this) {
      regions = summary.regions();
      removals = summary.removals();
      all = counters();
    }
    all.addAll(RegionMetrics.of(regions, removals));
    return new MetricSnapshots(all);
  }

  /**
   * Names that differ only in what Prometheus forbids share a family; the label tells them apart.
   */
  private List<MetricSnapshot> counters() {
    Map<String, CounterSnapshot.Builder> totals = new HashMap<>();
    Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();
    for (CounterValue counter : summary.counters()) {
      Number value = counter.value();
      Labels labels = Labels.of("counter", counter.name());
      if (counter.mode() == Mode.DELTA && fallen.contains(counter.name())) {
        gauge(gauges, counter, labels);
      } else if (counter.mode() == Mode.DELTA && value != null) {
        totals
            .computeIfAbsent(
                name("counter", counter),
                name ->
                    CounterSnapshot.builder()
                        .name(name)
                        .help("A running total of the application's"))
            .dataPoint(RegionMetrics.point(labels, value.doubleValue()));
      }
    }
    levels.values().removeIf(jvm -> jvm.staleAt.isBefore(Instant.now()));
    for (Levels jvm : levels.values()) {
      for (CounterValue counter : jvm.counters) {
        gauge(
            gauges,
            counter,
            Labels.of(
                "counter",
                counter.name(),
                "host",
                jvm.run.host(),
                "pid",
                Long.toString(jvm.run.pid())));
      }
    }
    List<MetricSnapshot> all = new ArrayList<>();
    totals.values().forEach(family -> all.add(family.build()));
    gauges.values().forEach(family -> all.add(family.build()));
    return all;
  }

  /** Two copies of the library in one JVM may both have a name. */
  private static List<CounterValue> levelsIn(Interval interval) {
    Map<String, CounterValue> byName = new HashMap<>();
    interval.counters().stream()
        .filter(counter -> counter.mode() == Mode.INSTANT)
        .forEach(counter -> byName.put(counter.name(), counter));
    return List.copyOf(byName.values());
  }

  private static void gauge(
      Map<String, GaugeSnapshot.Builder> gauges, CounterValue counter, Labels labels) {
    Number value = counter.value();
    if (value != null) {
      gauges
          .computeIfAbsent(
              name("gauge", counter),
              name -> GaugeSnapshot.builder().name(name).help("A level of the application's"))
          .dataPoint(
              GaugeDataPointSnapshot.builder().labels(labels).value(value.doubleValue()).build());
    }
  }

  /** Returns a name in snake case, without the endings that Prometheus gives a meaning. */
  private static String name(String kind, CounterValue counter) {
    String words =
        counter.name().replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    String name = ("tickmark_" + kind + "_" + words).replaceAll("[^a-z0-9]++", "_");
    return name.replaceAll("(?:_(?:total|created|bucket|info|count|sum)(?![a-z0-9]))*+_?+$", "");
  }
}

package dev.tickmark.export.prometheus;

import dev.tickmark.recording.format.Removal;
import dev.tickmark.recording.table.Row;
import dev.tickmark.region.Measure;
import dev.tickmark.region.RegionStats;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.NativeHistogramBuckets;
import io.prometheus.metrics.model.snapshots.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Regions as Prometheus's metrics. */
final class RegionMetrics {
  /** 32 native buckets to each power of two, so each is 2.2% wide. */
  private static final int SCHEMA = 5;

  private static final double NANOS_PER_SECOND = 1e9;

  /** The classic buckets: 1, 2.5 and 5 times each power of ten, from 100 ns to 50 s. */
  private static final long[] BOUNDS_NANOS =
      LongStream.iterate(100, nanos -> nanos * 10)
          .limit(9)
          .flatMap(nanos -> LongStream.of(nanos, nanos * 5 / 2, nanos * 5))
          .toArray();

  private static final double[] BOUNDS_SECONDS =
      DoubleStream.concat(
              LongStream.of(BOUNDS_NANOS).mapToDouble(RegionMetrics::seconds),
              DoubleStream.of(Double.POSITIVE_INFINITY))
          .toArray();

  private RegionMetrics() {}

  static List<MetricSnapshot> of(List<RegionStats> regions, List<Removal> removals) {
    var durations =
        HistogramSnapshot.builder()
            .name("tickmark_region_duration_seconds")
            .unit(Unit.SECONDS)
            .help("Durations of calls; an estimate where only a sample was timed");
    var measures =
        CounterSnapshot.builder()
            .name("tickmark_region_measure")
            .help("What the measured calls used; times are in seconds");
    var measured =
        CounterSnapshot.builder()
            .name("tickmark_region_measured_calls")
            .help("Calls that a measure covers");
    for (RegionStats region : regions) {
      SortedMap<Long, Long> histogram = region.durations();
      if (!histogram.isEmpty()) {
        durations.dataPoint(histogram(region, histogram));
      }
      for (Measure measure : region.measures()) {
        Labels labels = Labels.of("region", region.name(), "measure", measure.name());
        boolean time = Row.isTime(measure.name());
        if (measure.total() >= 0) {
          measures.dataPoint(
              point(labels, time ? seconds(measure.total()) : (double) measure.total()));
          measured.dataPoint(point(labels, (double) measure.calls()));
        }
      }
    }
    var removed =
        GaugeSnapshot.builder()
            .name("tickmark_region_removed_timestamp_seconds")
            .unit(Unit.SECONDS)
            .help("When the overhead budget took a method's probes out; its figures stop there");
    for (Removal removal : removals) {
      removed.dataPoint(
          GaugeDataPointSnapshot.builder()
              .labels(Labels.of("region", removal.name()))
              .value((double) removal.time().getEpochSecond())
              .build());
    }
    return List.of(
        durations.build(),
        total("calls", "Calls, exactly", regions, RegionStats::count),
        total("timed_calls", "Calls that were timed", regions, RegionStats::timedCount),
        total("errors", "Calls that failed", regions, RegionStats::errors),
        measures.build(),
        measured.build(),
        removed.build());
  }

  static CounterDataPointSnapshot point(Labels labels, double value) {
    return CounterDataPointSnapshot.builder().labels(labels).value(value).build();
  }

  private static MetricSnapshot total(
      String name, String help, List<RegionStats> regions, ToLongFunction<RegionStats> figure) {
    var total = CounterSnapshot.builder().name("tickmark_region_" + name).help(help);
    regions.forEach(
        region ->
            total.dataPoint(
                point(Labels.of("region", region.name()), (double) figure.applyAsLong(region))));
    return total.build();
  }

  private static HistogramDataPointSnapshot histogram(
      RegionStats region, SortedMap<Long, Long> durations) {
    long[] classic = new long[BOUNDS_SECONDS.length];
    SortedMap<Integer, Long> exponential = new TreeMap<>();
    durations.forEach(
        (nanos, count) -> {
          int found = Arrays.binarySearch(BOUNDS_NANOS, nanos);
          classic[found >= 0 ? found : -found - 1] += count;
          if (nanos > 0) {
            exponential.merge(
                (int) Math.ceil(Math.log(seconds(nanos)) / Math.log(2) * (1 << SCHEMA)),
                count,
                Long::sum);
          }
        });
    return HistogramDataPointSnapshot.builder()
        .labels(Labels.of("region", region.name()))
        .sum(seconds(region.totalNanos()))
        .classicHistogramBuckets(ClassicHistogramBuckets.of(BOUNDS_SECONDS, classic))
        .nativeSchema(SCHEMA)
        .nativeZeroThreshold(0.5 / NANOS_PER_SECOND)
        .nativeZeroCount(durations.getOrDefault(0L, 0L))
        .nativeBucketsForPositiveValues(
            NativeHistogramBuckets.of(
                List.copyOf(exponential.keySet()), List.copyOf(exponential.values())))
        .build();
  }

  private static double seconds(long nanos) {
    return (double) nanos / NANOS_PER_SECOND;
  }
}

package dev.tickmark.recording.table;

import dev.tickmark.region.Measure;
import dev.tickmark.region.RegionStats;
import dev.tickmark.text.Units;

/** The figures that every format gives for a region, in the order of their columns. */
public enum Figure {
  COUNT("count", "count"),
  TIMED("timed", "timedCount"),
  ERRORS("errors", "errors"),
  CLAMPED("clamped", "clampedCount"),
  TOTAL("total", "totalNanos"),
  SELF("self", "selfNanos"),
  MIN("min", "minNanos"),
  P50("p50", "p50Nanos"),
  P90("p90", "p90Nanos"),
  P99("p99", "p99Nanos"),
  P999("p99.9", "p999Nanos"),
  MAX("max", "maxNanos"),
  MEASURED("measured", "measuredCount"),
  CPU("cpu", "cpuNanos"),
  OFF_CPU("off-cpu", "offCpuNanos"),
  SWITCHES("switches", "contextSwitches"),
  ALLOCATED("alloc", "allocatedBytes");

  private final String heading;
  private final String key;

  Figure(String heading, String key) {
    this.heading = heading;
    this.key = key;
  }

  /** Returns its name in a table. */
  public String heading() {
    return heading;
  }

  /** Returns its name in JSON and CSV. */
  public String key() {
    return key;
  }

  long of(RegionStats region) {
    return switch (this) {
      case COUNT -> region.count();
      case TIMED -> region.timedCount();
      case ERRORS -> region.errors();
      case CLAMPED -> region.clampedCount();
      case TOTAL -> region.totalNanos();
      case SELF -> region.selfNanos();
      case MIN -> region.minNanos();
      case P50 -> region.percentileNanos(50);
      case P90 -> region.percentileNanos(90);
      case P99 -> region.percentileNanos(99);
      case P999 -> region.percentileNanos(99.9);
      case MAX -> region.maxNanos();
      case MEASURED ->
          Math.min(
              region.count(),
              region.measures().stream().mapToLong(Measure::calls).min().orElse(-1));
      case CPU -> total(region, Measure.CPU);
      case OFF_CPU ->
          region.measure(Measure.CPU).map(cpu -> cpu.wallNanos() - cpu.total()).orElse(-1L);
      case SWITCHES -> total(region, Measure.SWITCHES);
      case ALLOCATED -> total(region, Measure.ALLOC);
    };
  }

  private static long total(RegionStats region, String measure) {
    return region.measure(measure).map(Measure::total).orElse(RegionStats.UNAVAILABLE);
  }

  String text(long value) {
    if (value < 0) {
      return Units.UNAVAILABLE;
    }
    return key.endsWith("Nanos") ? Units.nanos(value) : Units.count(value);
  }
}

package dev.tickmark.recording;

import dev.tickmark.region.RegionStats;
import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import dev.tickmark.text.Units;
import java.util.Comparator;
import java.util.List;

/** Regions as a table of text. */
final class RegionTable {
  private RegionTable() {}

  static String byTotalTime(List<RegionStats> regions) {
    Table table =
        new Table(
            List.of(
                Column.figure("count"),
                Column.figure("errors"),
                Column.figure("total"),
                Column.figure("self"),
                Column.figure("min"),
                Column.figure("p50"),
                Column.figure("p90"),
                Column.figure("p99"),
                Column.figure("p99.9"),
                Column.figure("max"),
                Column.text("region")));
    regions.stream()
        .sorted(Comparator.comparingLong(RegionStats::totalNanos).reversed())
        .forEach(region -> table.add(row(region)));
    return table.toString();
  }

  private static List<String> row(RegionStats region) {
    long clamped = region.clampedCount();
    return List.of(
        Units.count(region.count()),
        Units.count(region.errors()),
        Units.nanos(region.totalNanos()),
        Units.nanos(region.selfNanos()),
        Units.nanos(region.minNanos()),
        Units.nanos(region.percentileNanos(50)),
        Units.nanos(region.percentileNanos(90)),
        Units.nanos(region.percentileNanos(99)),
        Units.nanos(region.percentileNanos(99.9)),
        Units.nanos(region.maxNanos()),
        region.name() + (clamped == 0 ? "" : " [" + Units.count(clamped) + " clamped]"));
  }
}

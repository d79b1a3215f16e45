package dev.tickmark.recording.table;

import dev.tickmark.recording.format.Removal;
import dev.tickmark.region.Measure;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.SlowCall;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A region as a report shows it.
 *
 * @param figures those that were measured
 * @param removedAt when the budget removed its probes, if it did
 */
public record Row(
    String name,
    Map<Figure, Long> figures,
    @Nullable Instant removedAt,
    List<Measure> measures,
    List<SlowCall> slowCalls) {
  /** Creates a row with no figures. */
  public Row(String name, @Nullable Instant removedAt) {
    this(name, Map.of(), removedAt, List.of(), List.of());
  }

  /**
   * Returns a row for each region. A method that was removed before these calls were made gets a
   * row with no figures, since nobody knows how often it ran.
   */
  public static List<Row> of(List<RegionStats> regions, List<Removal> removals) {
    Map<String, Instant> removed = new LinkedHashMap<>();
    removals.forEach(removal -> removed.put(removal.name(), removal.time()));
    List<Row> rows = new ArrayList<>();
    for (RegionStats region : regions) {
      Map<Figure, Long> figures = new EnumMap<>(Figure.class);
      for (Figure figure : Figure.values()) {
        figures.put(figure, figure.of(region));
      }
      figures.values().removeIf(value -> value < 0);
      rows.add(
          new Row(
              region.name(),
              figures,
              removed.remove(region.name()),
              region.measures(),
              region.slowCalls()));
    }
    removed.forEach((name, time) -> rows.add(new Row(name, time)));
    return rows;
  }

  /** Returns the name of each measure that any of the rows has. */
  public static List<String> measureNames(List<Row> rows) {
    return rows.stream()
        .flatMap(row -> row.measures.stream())
        .map(Measure::name)
        .distinct()
        .toList();
  }

  /** Returns whether a measure counts nanoseconds. */
  public static boolean isTime(String measure) {
    return measure.equals(Measure.CPU) || measure.equals("gc-pause-time");
  }

  /** Returns the measure of exactly this name, if the row has it. */
  public @Nullable Measure measure(String name) {
    return measures.stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
  }

  /** Returns the instructions for each core cycle, or NaN unless both were measured alike. */
  public double ipc() {
    for (String modifier : List.of("", ":u")) {
      Measure instructions = measure("instructions" + modifier);
      Measure cycles = measure("cycles" + modifier);
      if (instructions != null && cycles != null && cycles.total() > 0) {
        return instructions.perCall() / cycles.perCall();
      }
    }
    return Double.NaN;
  }

  /** Returns a figure, or {@link RegionStats#UNAVAILABLE}. */
  public long get(Figure figure) {
    return figures.getOrDefault(figure, RegionStats.UNAVAILABLE);
  }

  /** Returns whether only some of the calls were timed. */
  public boolean isSampled() {
    return get(Figure.TIMED) < get(Figure.COUNT);
  }
}

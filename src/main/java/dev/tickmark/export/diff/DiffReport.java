package dev.tickmark.export.diff;

import dev.tickmark.export.JsonReport;
import dev.tickmark.export.TextReport;
import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import dev.tickmark.text.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A comparison as text, and as the maps and lists of a JSON document. */
public final class DiffReport {
  private DiffReport() {}

  /** Returns a table, with what is amiss above it and each failed gate below. */
  public static String text(Comparison comparison) {
    List<Column> columns =
        new ArrayList<>(
            List.of(Column.text("verdict"), Column.figure("calls"), Column.figure("new")));
    for (Statistic statistic : comparison.statistics()) {
      columns.addAll(
          List.of(
              Column.figure(statistic.heading()), Column.figure("new"), Column.figure("change")));
    }
    columns.add(Column.text("region"));
    Table table = new Table(columns);
    for (Comparison.Compared region : comparison.regions()) {
      List<String> cells =
          new ArrayList<>(
              List.of(
                  region.verdict().toString(),
                  Units.count(region.baseCount()),
                  Units.count(region.newCount())));
      for (Change change : region.changes().values()) {
        boolean real = change.verdict() == Verdict.WORSE || change.verdict() == Verdict.BETTER;
        cells.addAll(
            List.of(
                nanos(change.baseNanos()),
                nanos(change.newNanos()),
                (real ? "*" : "") + percent(change.ratio())));
      }
      cells.add(region.name() + (region.note().isEmpty() ? "" : " [" + region.note() + "]"));
      table.add(cells);
    }
    StringBuilder text = new StringBuilder();
    comparison.notices().forEach(notice -> text.append(TextReport.line(notice)).append('\n'));
    text.append(
        comparison.regions().isEmpty()
            ? "No calls to compare.\n"
            : table + "*: over 5%, and more than the noise between intervals\n");
    comparison
        .failures()
        .forEach(failure -> text.append("FAILED ").append(Units.printable(failure)).append('\n'));
    return text.toString();
  }

  /** Returns the document. Ratios are of new to base, and what cannot be known is null. */
  public static Map<String, Object> json(Comparison comparison) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("passed", comparison.failures().isEmpty());
    json.put("failures", comparison.failures());
    json.put("notices", comparison.notices().stream().map(JsonReport::notice).toList());
    json.put("regions", comparison.regions().stream().map(DiffReport::json).toList());
    return json;
  }

  static String describe(Change change) {
    return nanos(change.baseNanos())
        + " to "
        + nanos(change.newNanos())
        + ", "
        + percent(change.ratio())
        + (change.isJudged()
            ? " (between " + percent(change.low()) + " and " + percent(change.high()) + ")"
            : ", on few calls");
  }

  private static Map<String, Object> json(Comparison.Compared region) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", region.name());
    json.put("verdict", region.verdict().toString());
    json.put("note", region.note());
    json.put("baseCount", region.baseCount());
    json.put("newCount", region.newCount());
    region
        .changes()
        .forEach(
            (statistic, change) ->
                json.put(statistic.name().toLowerCase(Locale.ROOT), json(change)));
    return json;
  }

  private static Map<String, @Nullable Object> json(Change change) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("verdict", change.verdict().toString());
    json.put("baseNanos", change.baseNanos() < 0 ? null : Math.round(change.baseNanos()));
    json.put("newNanos", change.newNanos() < 0 ? null : Math.round(change.newNanos()));
    json.put("ratio", JsonReport.finite(change.ratio()));
    json.put("ratioLow", JsonReport.finite(change.low()));
    json.put("ratioHigh", JsonReport.finite(change.high()));
    return json;
  }

  private static String nanos(double nanos) {
    return Units.nanos(nanos < 0 ? -1 : Math.round(nanos));
  }

  private static String percent(double ratio) {
    return Double.isFinite(ratio)
        ? String.format(Locale.ROOT, "%+,.1f%%", 100 * (ratio - 1))
        : Units.UNAVAILABLE;
  }
}

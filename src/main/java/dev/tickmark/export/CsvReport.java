package dev.tickmark.export;

import dev.tickmark.recording.table.Figure;
import dev.tickmark.recording.table.Row;
import dev.tickmark.region.Measure;
import dev.tickmark.text.Units;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A report as RFC 4180 CSV, with a record for each region. The format has no place for facts about
 * the whole, so {@code complete} and {@code overhead} are in every record and the notices in the
 * first. A report without regions has one nameless record to carry them. Any further measure has a
 * column of its totals at the end. Counters and slow calls are in the other formats.
 */
public final class CsvReport {
  private static final String FORMULA_STARTS = "=+-@";

  private CsvReport() {}

  /** Returns the document. */
  public static String of(Report report) {
    List<String> others =
        new ArrayList<>(
            Row.measureNames(
                Stream.concat(Stream.of(report), report.hosts().values().stream())
                    .flatMap(each -> each.rows().stream())
                    .toList()));
    others.removeAll(List.of(Measure.CPU, Measure.SWITCHES, Measure.ALLOC));
    List<String> headings = headings(others);
    if (report.hosts().isEmpty()) {
      return record(headings) + records(report, others, "");
    }
    StringBuilder csv = new StringBuilder("host," + record(headings));
    report.hosts().forEach((host, own) -> csv.append(records(own, others, text(host) + ",")));
    return csv.toString();
  }

  private static String records(Report report, List<String> otherMeasures, String prefix) {
    StringBuilder csv = new StringBuilder();
    String notices =
        report.notices().stream().map(TextReport::line).collect(Collectors.joining(" | "));
    List<Row> rows = report.rows().isEmpty() ? List.of(new Row("", null)) : report.rows();
    for (Row row : rows) {
      List<String> fields = fields(report, row, notices);
      for (String name : otherMeasures) {
        Measure measure = row.measure(name);
        fields.add(measure == null ? Units.UNAVAILABLE : Long.toString(measure.total()));
      }
      csv.append(prefix).append(record(fields));
      notices = "";
    }
    return csv.toString();
  }

  private static List<String> headings(List<String> otherMeasures) {
    List<String> headings = new ArrayList<>(List.of("name"));
    for (Figure figure : Figure.values()) {
      headings.add(figure.key());
    }
    headings.addAll(List.of("sampled", "removedAt", "complete", "overhead", "notices"));
    otherMeasures.forEach(name -> headings.add(text(name)));
    return headings;
  }

  private static List<String> fields(Report report, Row row, String notices) {
    List<String> fields = new ArrayList<>(List.of(text(row.name())));
    for (Figure figure : Figure.values()) {
      fields.add(Objects.toString(row.figures().get(figure), Units.UNAVAILABLE));
    }
    Double overhead = report.overhead();
    fields.add(Boolean.toString(row.isSampled()));
    fields.add(Objects.toString(row.removedAt(), ""));
    fields.add(Boolean.toString(report.complete()));
    fields.add(overhead == null ? Units.UNAVAILABLE : BigDecimal.valueOf(overhead).toPlainString());
    fields.add(text(notices));
    return fields;
  }

  /** Quotes a user's text, with an apostrophe before anything that a spreadsheet would run. */
  private static String text(String text) {
    String printable = Units.printable(text);
    String visible = printable.stripLeading();
    boolean formula = !visible.isEmpty() && FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0;
    return (formula ? "\"'" : "\"") + printable.replace("\"", "\"\"") + "\"";
  }

  private static String record(List<String> fields) {
    return String.join(",", fields) + "\r\n";
  }
}

package dev.tickmark.export;

import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.table.DetailTables;
import dev.tickmark.recording.table.RegionTable;
import dev.tickmark.recording.table.Row;
import dev.tickmark.text.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A report for people: what was recorded and what is amiss, then the tables. */
public final class TextReport {
  private static final int MAX_RUNS_LISTED = 5;
  private static final int SLOW_CALLS = 30;
  private static final int SLOW_CALLS_ON_A_SCREEN = 5;

  private TextReport() {}

  /** Returns the report, with its table fitted to {@code width} characters. */
  public static String of(Report report, int width) {
    StringBuilder text = new StringBuilder(lines(heading(report)) + "\n" + tables(report, width));
    report
        .hosts()
        .forEach(
            (host, own) ->
                text.append("\n")
                    .append(lines(List.of("host " + host)))
                    .append(tables(own, width)));
    return text.toString();
  }

  private static String tables(Report report, int width) {
    boolean roomy = width == Integer.MAX_VALUE;
    return (report.rows().isEmpty() ? "" : RegionTable.text(report.rows(), width))
        + lines(footnotes(report))
        + DetailTables.measures(report.rows(), width)
        + DetailTables.slowCalls(
            report.rows(),
            roomy ? SLOW_CALLS : Math.min(SLOW_CALLS_ON_A_SCREEN, report.rows().size()),
            roomy,
            width)
        + DetailTables.counters(report.counters(), width);
  }

  /** Returns a notice as one line, which is safe to print. */
  public static String line(Notice notice) {
    return Units.printable(word(notice.severity()) + ": " + notice.text());
  }

  static String word(Notice.Severity severity) {
    return severity.name().toLowerCase(Locale.ROOT);
  }

  /** Returns the lines that say what was recorded, and what is amiss. */
  static List<String> heading(Report report) {
    List<String> lines = new ArrayList<>();
    report.runs().stream().limit(MAX_RUNS_LISTED).forEach(run -> lines.add(describe(run)));
    if (report.runs().size() > MAX_RUNS_LISTED) {
      lines.add("and " + (report.runs().size() - MAX_RUNS_LISTED) + " more runs");
    }
    Double overhead = report.overhead();
    lines.add(
        span(report)
            + (report.complete() ? ", complete" : ", INCOMPLETE")
            + ", estimated overhead "
            + (overhead == null
                ? Units.UNAVAILABLE
                : overhead < 0.0001
                    ? "under 0.01% of CPU time"
                    : String.format(Locale.ROOT, "%.2f%% of CPU time", 100 * overhead)));
    report.notices().forEach(notice -> lines.add(line(notice)));
    return lines;
  }

  private static String describe(Header run) {
    return "pid " + run.pid() + " on " + run.host() + ", " + run.jvm() + ", clock " + run.clock();
  }

  private static String span(Report report) {
    Instant start = report.start();
    Instant end = report.end();
    if (start == null || end == null) {
      return "no intervals";
    }
    double seconds = (double) Duration.between(start, end).toMillis() / 1000;
    return String.format(
        Locale.ROOT, "%,.1f s from %s", seconds, start.truncatedTo(ChronoUnit.SECONDS));
  }

  private static List<String> footnotes(Report report) {
    List<String> lines = new ArrayList<>();
    if (report.rowsLeftOut() > 0) {
      int shown = report.rows().size();
      lines.add("Showing " + shown + " of " + (shown + report.rowsLeftOut()) + " regions.");
    } else if (report.rows().isEmpty()) {
      lines.add("No calls were recorded.");
    }
    if (report.rows().stream().anyMatch(Row::isSampled)) {
      lines.add(
          "sampled: count and errors are exact; times come from a random sample of the calls");
    }
    if (report.rows().stream().anyMatch(row -> row.removedAt() != null)) {
      lines.add("removed: the overhead budget took out its probes; later calls are not counted");
    }
    return lines;
  }

  private static String lines(List<String> lines) {
    return lines.stream().map(line -> Units.printable(line) + "\n").collect(Collectors.joining());
  }
}

package dev.tickmark.cli;

import dev.tickmark.export.Report;
import dev.tickmark.export.TextReport;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.table.Figure;
import dev.tickmark.recording.table.View;
import java.util.ArrayList;
import java.util.List;

/** What {@code top} has gathered, and how its keys have asked to see it. Thread-safe. */
final class TopScreen {
  private static final String KEYS =
      "sort: [c]ount [e]rrors [t]otal [s]elf [p]99 [m]ax [n]ame  [i]nterval  [q]uit";

  private final Header header;
  private final Summary total = new Summary();
  private Interval latest;
  private View view;
  private boolean latestOnly;

  TopScreen(Header header, Interval first, View view) {
    this.header = header;
    this.view = view;
    latest = first;
    total.add(first);
  }

  synchronized void add(Interval interval) {
    latest = interval;
    total.add(interval);
  }

  synchronized void add(Notice notice) {
    total.add(notice);
  }

  synchronized void press(int key) {
    switch (Character.toLowerCase(key)) {
      case 'c' -> sortBy(Figure.COUNT);
      case 'e' -> sortBy(Figure.ERRORS);
      case 't' -> sortBy(Figure.TOTAL);
      case 's' -> sortBy(Figure.SELF);
      case 'p' -> sortBy(Figure.P99);
      case 'm' -> sortBy(Figure.MAX);
      case 'n' -> view = new View(null, view.filter(), view.limit());
      case 'i' -> latestOnly = !latestOnly;
      default -> {}
    }
  }

  /** Returns everything since the start, in no more than {@code rows} rows. */
  synchronized Report report(int rows) {
    return report(total, rows);
  }

  /** Returns the lines of a screen of this size. */
  synchronized List<String> lines(Terminal.Size size) {
    Report report = report(latestOnly ? latestWithMarks() : total, size.rows());
    List<String> lines = render(report, size.columns());
    // A region may take a line in each of several tables, so only trying tells how many fit.
    for (int count = size.rows() - 1; lines.size() > size.rows() && count > 0; count--) {
      lines = render(report.first(count), size.columns());
    }
    return lines.subList(0, Math.min(lines.size(), size.rows()));
  }

  private List<String> render(Report report, int columns) {
    List<String> lines = new ArrayList<>();
    Figure sort = view.sort();
    lines.add(KEYS);
    lines.add(
        (latestOnly ? "the last interval" : "since the start")
            + ", by "
            + (sort == null ? "name" : sort.heading()));
    lines.addAll(TextReport.of(report, columns).lines().toList());
    return lines;
  }

  private Summary latestWithMarks() {
    Summary summary = new Summary();
    summary.add(latest.with(latest.overhead(), total.removals(), total.notices()));
    return summary;
  }

  private Report report(Summary summary, int rows) {
    View limited = new View(view.sort(), view.filter(), Math.min(rows, view.limit()));
    return Report.of(List.of(header), summary, limited);
  }

  private void sortBy(Figure figure) {
    view = new View(figure, view.filter(), view.limit());
  }
}

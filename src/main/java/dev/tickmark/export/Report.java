package dev.tickmark.export;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.table.Row;
import dev.tickmark.recording.table.View;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that a report says, whatever its format.
 *
 * @param runs what was recorded
 * @param start when the first interval began, if there was one
 * @param end when the last interval ended, if there was one
 * @param complete whether nothing is known to be missing
 * @param overhead the probes' estimated share of the CPU time, if there is an estimate
 * @param rows the regions to show, in order
 * @param rowsLeftOut how many more the filter or the limit kept out
 * @param counters the counters to show
 * @param hosts each host's own figures, if they were asked for
 */
public record Report(
    List<Header> runs,
    @Nullable Instant start,
    @Nullable Instant end,
    boolean complete,
    @Nullable Double overhead,
    List<Notice> notices,
    List<Row> rows,
    int rowsLeftOut,
    List<CounterValue> counters,
    SortedMap<String, Report> hosts) {

  /** Returns the report of a summary as it now stands. */
  public static Report of(List<Header> runs, Summary summary, View view) {
    List<Row> all = Row.of(summary.regions(), summary.removals());
    List<Row> shown = view.select(all);
    return new Report(
        runs,
        summary.start(),
        summary.end(),
        summary.isComplete(),
        Double.isNaN(summary.overhead()) ? null : summary.overhead(),
        summary.notices(),
        shown,
        all.size() - shown.size(),
        view.selectCounters(summary.counters()),
        Collections.emptySortedMap());
  }

  /** Returns this report with each host's own figures. A loss anywhere marks them all. */
  public Report byHost(Map<String, Summary> summaries, View view) {
    SortedMap<String, Report> reports = new TreeMap<>();
    summaries.forEach(
        (host, summary) -> {
          notices.stream()
              .filter(notice -> notice.severity() == Notice.Severity.LOSS)
              .forEach(summary::add);
          reports.put(
              host,
              of(runs.stream().filter(run -> run.host().equals(host)).toList(), summary, view));
        });
    return new Report(
        runs, start, end, complete, overhead, notices, rows, rowsLeftOut, counters, reports);
  }

  /** Returns this report with no more than so many regions, and so many counters. */
  public Report first(int count) {
    int shown = Math.min(count, rows.size());
    return new Report(
        runs,
        start,
        end,
        complete,
        overhead,
        notices,
        rows.subList(0, shown),
        rowsLeftOut + rows.size() - shown,
        counters.subList(0, Math.min(count, counters.size())),
        hosts);
  }
}

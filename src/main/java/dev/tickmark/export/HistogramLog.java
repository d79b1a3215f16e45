package dev.tickmark.export;

import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.read.Merged;
import dev.tickmark.region.RegionStats;
import dev.tickmark.text.Units;
import java.io.PrintStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** Writes intervals as HdrHistogram's log, in nanoseconds, with each region's name as a tag. */
public final class HistogramLog implements Merged.Visitor {
  private final HistogramLogWriter log;
  private final Instant start;
  private final Window window;
  private final Map<String, String> tags = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  /** Begins a log whose times count from {@code start}. */
  public HistogramLog(PrintStream out, Instant start, Window window) {
    this.start = start;
    this.window = window;
    log = new HistogramLogWriter(out);
    log.outputLogFormatVersion();
    log.outputStartTime(start.toEpochMilli());
    log.outputBaseTime(start.toEpochMilli());
    log.outputLegend();
  }

  /** Returns whether any of an interval lies in the window. */
  public boolean covers(Interval interval) {
    long from = offsetNanos(interval);
    return window.meets(from, from + interval.nanos());
  }

  @Override
  public void visit(Header run, Interval interval) {
    long from = offsetNanos(interval);
    interval
        .removals()
        .forEach(
            removal ->
                log.outputComment(
                    "["
                        + tag(removal.name())
                        + " was removed at "
                        + removal.time()
                        + ": its figures stop there]"));
    if (covers(interval)) {
      for (RegionStats region : interval.regions()) {
        Histogram histogram = region.toHistogram();
        histogram.setTag(tag(region.name()));
        if (histogram.getTotalCount() == 0) {
          log.outputComment(
              "[" + histogram.getTag() + " has no durations for " + region.count() + " calls]");
        } else if (region.timedCount() < region.count()) {
          log.outputComment(
              "["
                  + histogram.getTag()
                  + " is sampled: "
                  + region.timedCount()
                  + " of "
                  + region.count()
                  + " calls were timed]");
        }
        log.outputIntervalHistogram(
            (double) from / 1e9, (double) (from + interval.nanos()) / 1e9, histogram);
      }
    }
  }

  private long offsetNanos(Interval interval) {
    return start.until(interval.start(), ChronoUnit.NANOS);
  }

  private String tag(String name) {
    return tags.computeIfAbsent(name, this::newTag);
  }

  /** A tag may hold no comma and no space. */
  private String newTag(String name) {
    String plain = Units.printable(name).replaceAll(", *", ";").replace(' ', '_');
    String tag = plain;
    for (int number = 2; !taken.add(tag); number++) {
      tag = plain + "~" + number;
    }
    return tag;
  }
}

package dev.tickmark.export.trace;

import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.read.Merged;
import dev.tickmark.text.Units;
import dev.tickmark.trace.buffer.TraceEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The first reading of a timeline's recordings, which finds their containers, clocks and links. */
final class Survey implements Merged.Visitor {
  final Links links;

  private final Tree tree;
  private final Names names;
  private final Clocks clocks;
  private final Map<Long, Long> endNanosOfRun = new HashMap<>();
  private final List<Notice> notices = new ArrayList<>();
  private long dropped;

  Survey(Tree tree, Names names, Clocks clocks) {
    this.tree = tree;
    this.names = names;
    this.clocks = clocks;
    links = new Links(clocks, names);
  }

  @Override
  public void visit(Header run, Interval interval) throws IOException {
    endNanosOfRun.merge(run.runId(), interval.endNanos(), Math::max);
    for (byte[] bytes : interval.trace()) {
      Batch batch = new Batch(bytes, run, tree, names);
      int clock = clocks.number(run, batch);
      clocks.get(clock).anchor(batch.anchorTicks, batch.anchorWallNanos, batch.frequencyHz);
      clocks.note(clock, batch.anchorTicks);
      dropped += batch.dropped;
      if (batch.dropped > 0 || !interval.counters().isEmpty()) {
        tree.process(run).active = true;
      }
      batch.read(
          (event, ownClock) -> {
            tree.get(event.node()).active = true;
            if (!ownClock) {
              clocks.note(clock, event.time());
            }
            if (event.kind() == TraceEvent.SEND || event.kind() == TraceEvent.RECEIVE) {
              links.add(event, ownClock ? Clocks.OWN : clock);
            }
          });
    }
  }

  /** Aligns the clocks. */
  void finish() throws IOException {
    if (clocks.isEmpty()) {
      throw new IOException(
          "there is no trace to export: record with trace=true or --trace; trace=recent writes one only at a slow call or a `dump`");
    }
    for (String host : clocks.fit()) {
      warn(
          "A clock on "
              + host
              + " was set during the trace: durations are right, but later times may be out of line with other hosts");
    }
    Map<String, Long> shifts = links.hostShifts();
    clocks.shift(shifts);
    shifts.forEach(
        (host, nanos) ->
            notices.add(
                new Notice(
                    Notice.Severity.INFO,
                    "Moved "
                        + host
                        + " "
                        + Units.nanos(nanos)
                        + " later, so that no message arrives before it was sent")));
  }

  /** Returns false for an interval that a growing recording has gained since. */
  boolean hasSeen(Header run, Interval interval) {
    return interval.endNanos() <= endNanosOfRun.getOrDefault(run.runId(), Long.MIN_VALUE);
  }

  /** Returns what was moved, and what the trace lacks. Call it once, when all has been read. */
  List<Notice> notices(Summary figures) {
    long untimed =
        figures.regions().stream().mapToLong(region -> region.count() - region.timedCount()).sum();
    if (dropped > 0) {
      warn(Units.count(dropped) + " events were dropped; the trace marks when");
    }
    if (untimed > 0) {
      warn(
          Units.count(untimed)
              + " calls were sampled away by the overhead budget; budget=off traces every call");
    }
    if (!figures.removals().isEmpty()) {
      warn(
          Units.count(figures.removals().size())
              + " methods lost their probes to the overhead budget; `report` says when");
    }
    if (tree.hasOverflowed()) {
      warn("Containers past the first " + Units.count(Tree.MAX_NODES) + " share one row");
    }
    if (names.hasOverflowed()) {
      warn(
          "There are too many distinct names, and the later ones are shown as one; keep ids out of them");
    }
    links.warnings().forEach(this::warn);
    return notices;
  }

  private void warn(String text) {
    notices.add(new Notice(Notice.Severity.WARNING, text));
  }
}

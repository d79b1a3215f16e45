package dev.tickmark.cli;

import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.region.RegionStats;
import dev.tickmark.text.Units;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says on standard error how a recording is going: in place on a terminal, else now and then. */
final class Progress {
  private static final long LINE_EVERY_NANOS = 10_000_000_000L;
  private static final String ERASE_LINE = "\r\033[K";

  private final Path file;
  private final boolean inPlace;
  private final long untilNanos;
  private long nanos;
  private long calls;
  private long removed;

  private Progress(Path file, boolean inPlace, long untilNanos) {
    this.untilNanos = untilNanos;
    this.file = file;
    this.inPlace = inPlace;
  }

  static Progress start(Path file, @Nullable Duration duration) throws InterruptedException {
    String end = duration == null ? "until Ctrl-C" : "for " + Units.nanos(duration.toNanos());
    System.err.println("Recording to " + Units.printable(file.toString()) + " " + end);
    return new Progress(
        file, Terminal.isTerminal(2), duration == null ? Long.MAX_VALUE : duration.toNanos());
  }

  /** Says that a recording is finished, and how to read it. */
  static void tellWritten(Path file) {
    String name = Units.printable(file.toString());
    System.err.println("Wrote " + name + ". Next: tickmark report " + name);
  }

  void add(Interval interval) {
    boolean lineDue = (nanos + interval.nanos()) / LINE_EVERY_NANOS > nanos / LINE_EVERY_NANOS;
    nanos += interval.nanos();
    calls += interval.regions().stream().mapToLong(RegionStats::count).sum();
    removed += interval.removals().size();
    erase();
    Answer.tell(interval.notices());
    if (inPlace || (lineDue && nanos < untilNanos)) {
      System.err.print(status() + (inPlace ? "" : "\n"));
    }
  }

  void finish(List<Notice> losses) {
    erase();
    Answer.tell(losses);
    System.err.println(status());
    tellWritten(file);
  }

  private void erase() {
    System.err.print(inPlace ? ERASE_LINE : "");
  }

  private String status() {
    return Math.round(nanos / 1e9)
        + " s, "
        + Units.count(calls)
        + " calls"
        + (removed == 0 ? "" : ", " + Units.count(removed) + " removed by the overhead budget");
  }
}

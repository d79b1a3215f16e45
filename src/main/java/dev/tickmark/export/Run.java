package dev.tickmark.export;

import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.read.Merged;
import dev.tickmark.recording.table.View;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Recordings, as a whole and over time. */
public record Run(List<Header> headers, Summary summary, Slices slices) {
  /**
   * Reads recordings, less the intervals that begin within each one's warm-up.
   *
   * @throws IOException with a message fit for the user
   */
  public static Run read(List<Path> files, Duration warmUp, int mostSlices) throws IOException {
    Slices slices = new Slices(mostSlices);
    Merged merged =
        Merged.readWhere(
            files,
            (run, span) -> warmUp.isZero() || !span.start().isBefore(run.start().plus(warmUp)),
            (run, interval) -> slices.add(interval));
    slices.flush();
    return new Run(merged.runs(), merged.summary(), slices);
  }

  /** Returns its report. */
  public Report report(View view) {
    return Report.of(headers, summary, view);
  }
}

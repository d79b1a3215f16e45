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
    Summary summary = new Summary();
    Slices slices = new Slices(mostSlices);
    Merged whole =
        Merged.read(
            files,
            (run, interval) -> {
              if (warmUp.isZero() || !interval.start().isBefore(run.start().plus(warmUp))) {
                summary.add(interval);
                slices.add(interval);
              } else {
                summary.add(interval.withOnly(interval.removals(), List.of()));
              }
            });
    whole.summary().notices().forEach(summary::add);
    return new Run(whole.runs(), summary, slices);
  }

  /** Returns its report. */
  public Report report(View view) {
    return Report.of(headers, summary, view);
  }
}

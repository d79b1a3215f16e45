package dev.tickmark.recording;

import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.write.Intervals;
import dev.tickmark.recording.write.Recorder;
import dev.tickmark.recording.write.RotatingFile;
import dev.tickmark.trace.Tracing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/**
 * Writes every region's figures to a file, for {@code tickmark report} to read.
 *
 * <pre>{@code
 * try (var recording = Recording.start(Path.of("run.tmk"))) {
 *   serve();
 * }
 * }</pre>
 *
 * <p>It holds the calls that end between its start and its closing, or else the JVM's exit. A
 * background thread writes them an interval at a time, so {@code kill -9} loses only the last. If
 * the disk fills, one warning is logged and the figures wait in memory; nothing is thrown.
 */
public final class Recording implements AutoCloseable {
  private final Intervals intervals;
  private final Recorder recorder;
  private final Path path;

  private Recording(RotatingFile file, Tracing tracing, Duration interval) {
    intervals = Intervals.fromNow(tracing);
    recorder = Recorder.start(intervals, file, interval, null);
    path = file.path();
  }

  /**
   * Starts a recording that is written each second, and capped at 256 MB.
   *
   * @param path a new file; {@code %p} in it stands for the process id
   * @throws IOException if the file exists or cannot be created
   */
  public static Recording start(Path path) throws IOException {
    return start(path, Tracing.OFF);
  }

  /** Does the same, with a trace for {@code tickmark export}. */
  public static Recording start(Path path, Tracing tracing) throws IOException {
    return start(path, tracing, Recorder.DEFAULT_INTERVAL, RotatingFile.DEFAULT_MAX_BYTES);
  }

  /**
   * Starts a recording. As it grows, its older intervals move to {@code run.tmk.1}, {@code
   * run.tmk.2} and so on, and the oldest of those are deleted.
   *
   * @param path a new file; {@code %p} in it stands for the process id
   * @param interval how often to write, from 10 ms to a day
   * @param maxBytes the most that all its files may hold, at least 64 KB
   * @throws IOException if the file exists or cannot be created
   */
  public static Recording start(Path path, Tracing tracing, Duration interval, long maxBytes)
      throws IOException {
    Recorder.checkInterval(interval);
    Header header =
        Header.ofThisJvm(
            "interval="
                + interval.toMillis()
                + "ms,trace="
                + tracing.name().toLowerCase(Locale.ROOT));
    return new Recording(RotatingFile.create(path, header, maxBytes), tracing, interval);
  }

  /** Returns the file, with {@code %p} replaced. */
  public Path path() {
    return path;
  }

  /** Writes the last interval and closes the file. It waits a second for a stalled disk. */
  @Override
  public void close() {
    recorder.close();
    intervals.close();
  }
}

package dev.tickmark.recording.read;

import dev.tickmark.platform.FileAccess;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Parts;
import dev.tickmark.recording.format.Summary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;

/**
 * Recording files, with their rotated parts, read into one summary. An interval counts once however
 * many of the files hold it.
 *
 * @param runs the header of each run, unless it was damaged
 * @param summary the figures, with a notice for each loss
 */
public record Merged(List<Header> runs, Summary summary) {
  /** Sees each interval as it is read. */
  public interface Visitor {
    /** Takes an interval of a run. */
    void visit(Header run, Interval interval) throws IOException;
  }

  /**
   * Reads the whole of each file.
   *
   * @throws IOException with a message fit for the user
   */
  public static Merged read(List<Path> files, Visitor visitor) throws IOException {
    return read(files, newReader(), Long.MAX_VALUE, visitor);
  }

  /**
   * Reads the figures of the intervals whose run and span pass a test, and the remarks of all.
   *
   * @throws IOException with a message fit for the user
   */
  public static Merged readWhere(
      List<Path> files, BiPredicate<Header, Interval> wanted, Visitor visitor) throws IOException {
    RecordingReader reader = newReader();
    reader.select((run, interval) -> wanted.test(reader.header(), interval));
    return read(files, reader, Long.MAX_VALUE, visitor);
  }

  /**
   * Returns when the earliest interval began; the epoch if there is none.
   *
   * @throws IOException with a message fit for the user
   */
  public static Instant start(List<Path> files) throws IOException {
    return skim(files).values().stream()
        .map(Ledger::start)
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .orElse(Instant.EPOCH);
  }

  /** Refuses a pipe, for a job that reads its files twice. */
  public static void requireFiles(List<Path> files) throws IOException {
    for (Path file : files) {
      if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
        throw new IOException("cannot read " + file + " twice: save it as a file first");
      }
    }
  }

  /**
   * Reads the intervals that reach into the last part of each run, by that run's monotonic clock.
   *
   * @throws IOException with a message fit for the user
   */
  public static Merged readLast(List<Path> files, Duration window, Visitor visitor)
      throws IOException {
    Map<Long, Ledger> runs = skim(files);
    long windowNanos = window.toNanos();
    RecordingReader reader = newReader();
    reader.select(
        (run, interval) -> {
          Ledger whole = runs.get(run);
          long ageNanos = whole == null ? -1 : whole.endNanos() - interval.endNanos();
          return ageNanos >= 0 && ageNanos < windowNanos;
        });
    return read(files, reader, windowNanos, visitor);
  }

  private static Merged read(
      List<Path> files, RecordingReader reader, long windowNanos, Visitor visitor)
      throws IOException {
    Summary summary = new Summary();
    readAll(
        files,
        reader,
        (run, interval) -> {
          summary.add(interval);
          visitor.visit(run, interval);
        });
    reader.losses(windowNanos).forEach(summary::add);
    List<Ledger> runs = List.copyOf(reader.runs().values());
    warnOfOverlaps(runs, summary);
    return new Merged(runs.stream().map(Ledger::header).filter(Objects::nonNull).toList(), summary);
  }

  private static Map<Long, Ledger> skim(List<Path> files) throws IOException {
    requireFiles(files);
    RecordingReader reader = newReader();
    reader.select((run, interval) -> false);
    readAll(files, reader, (run, interval) -> {});
    return reader.runs();
  }

  private static RecordingReader newReader() {
    return new RecordingReader(InputStream.nullInputStream(), "");
  }

  private static void readAll(List<Path> files, RecordingReader reader, Visitor action)
      throws IOException {
    for (Path named : files) {
      // A JVM that was killed as it rotated has left only numbered parts.
      List<Path> left = Parts.isBlank(named) ? Parts.before(named) : List.of();
      Path file = left.isEmpty() ? named : left.get(left.size() - 1);
      // Opened before its parts are listed, so that a rotation in between hides nothing.
      try (InputStream newest = open(file)) {
        for (Path part : left.isEmpty() ? Parts.before(file) : left.subList(0, left.size() - 1)) {
          try (InputStream older = open(part)) {
            drain(older, part, named, reader, action);
          } catch (IOException e) {
            if (Files.exists(part)) { // or else rotation has just dropped it
              throw e;
            }
          }
        }
        drain(newest, file, named, reader, action);
      }
    }
  }

  private static void drain(
      InputStream in, Path part, Path run, RecordingReader reader, Visitor action)
      throws IOException {
    reader.continueWith(in, part.toString(), run.toString());
    for (Interval interval; (interval = reader.next()) != null; ) {
      action.visit(reader.header(), interval);
    }
  }

  private static InputStream open(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("cannot read " + file + ": it is a folder; name the recordings in it");
    }
    try {
      return Files.newInputStream(file);
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + FileAccess.explain(e), e);
    }
  }

  /** Two recorders in one JVM cut the same calls into different intervals. */
  private static void warnOfOverlaps(List<Ledger> runs, Summary summary) {
    for (int i = 0; i < runs.size(); i++) {
      for (Ledger earlier : runs.subList(0, i)) {
        if (earlier.overlaps(runs.get(i))) {
          String text =
              " are separate recordings of one process at the same time:"
                  + " calls that both hold are counted twice";
          summary.add(
              new Notice(
                  Notice.Severity.WARNING, earlier.name() + " and " + runs.get(i).name() + text));
        }
      }
    }
  }
}

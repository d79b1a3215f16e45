package dev.tickmark.recording.read;

import dev.tickmark.recording.format.Frame;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads intervals one at a time from a file or a socket, passing over damage and over any that it
 * has read before. The caller closes the stream.
 *
 * <pre>{@code
 * var reader = new RecordingReader(in, "pid 4711");
 * for (Interval interval; (interval = reader.next()) != null; ) {
 *   summary.add(interval);
 * }
 * reader.losses().forEach(summary::add);
 * }</pre>
 */
public final class RecordingReader {
  private final Decoder decoder = new Decoder();
  private final Map<Long, Ledger> runs = new LinkedHashMap<>();
  private final List<String> damage = new ArrayList<>();
  private FrameReader frames;
  private String name;
  private long runId;
  private boolean ended;
  private BiPredicate<Long, Interval> wanted = (run, interval) -> true;

  /** Creates a reader of a stream that messages will call {@code name}. */
  public RecordingReader(InputStream in, String name) {
    this.frames = new FrameReader(in, name);
    this.name = name;
  }

  /**
   * Returns the next interval, or null at the end of the stream. An interval of no length may
   * repeat earlier removals and notices.
   *
   * @throws IOException if reading fails or, with a message fit for the user, if the stream is
   *     empty, no recording, or of a later version
   */
  public @Nullable Interval next() throws IOException {
    for (Frame frame; (frame = frames.next()) != null; ) {
      try {
        Interval interval = read(frame);
        if (interval != null) {
          return interval;
        }
      } catch (IllegalArgumentException | BufferUnderflowException e) {
        frames.reject(frame);
      }
    }
    return null;
  }

  /**
   * Returns the one interval in what a {@link dev.tickmark.recording.write.Feed} gave.
   *
   * @throws IOException if that is damaged, or in a later version of the format
   */
  public static Interval only(byte[] frame, String name) throws IOException {
    Interval interval = new RecordingReader(new ByteArrayInputStream(frame), name).next();
    if (interval == null) {
      throw new IOException(name + " gave no interval");
    }
    return interval;
  }

  /**
   * Returns the header of the run that the last interval came from; a blank one if it was damaged.
   */
  public Header header() {
    Ledger run = runs.get(runId);
    Header header = run == null ? null : run.header();
    return header != null
        ? header
        : new Header(runId, Instant.EPOCH, "unknown", 0, "", "", "", 0, "");
  }

  /** Returns whether the recording is complete if nothing follows the last interval. */
  public boolean ended() {
    return ended;
  }

  /** Returns what is missing, supposing that nothing more comes. */
  public List<Notice> losses() {
    return losses(Long.MAX_VALUE);
  }

  List<Notice> losses(long windowNanos) {
    List<String> losses = new ArrayList<>(damage);
    noteDamage(losses);
    runs.values().forEach(run -> losses.addAll(run.losses(windowNanos)));
    return losses.stream().map(text -> new Notice(Notice.Severity.LOSS, text)).toList();
  }

  /** Goes on to another stream, remembering what this one held. */
  void continueWith(InputStream in, String streamName, String runName) {
    noteDamage(damage);
    frames = new FrameReader(in, streamName);
    name = runName;
  }

  /** Goes on to more of a file that is growing, where a frame that is cut short is no damage. */
  void resumeWith(InputStream in, String streamName) {
    frames = new FrameReader(in, streamName);
    name = streamName;
  }

  boolean hasSkipped() {
    return frames.hasSkipped();
  }

  long wholeBytes() {
    return frames.wholeBytes();
  }

  /** Gives only the remarks of intervals that fail this test of their run's id and their span. */
  void select(BiPredicate<Long, Interval> wanted) {
    this.wanted = wanted;
  }

  Map<Long, Ledger> runs() {
    return runs;
  }

  private void noteDamage(List<String> losses) {
    String found = frames.damage();
    if (found != null) {
      losses.add(found);
    }
  }

  private @Nullable Interval read(Frame frame) {
    if (frame.type() < Frame.HEADER || frame.type() > Frame.STANDING) {
      return null;
    }
    long sequence = Decoder.sequence(frame);
    runId = frame.runId();
    Ledger run = runs.computeIfAbsent(runId, id -> new Ledger(name));
    if (frame.type() == Frame.HEADER) {
      run.open(Decoder.header(frame), sequence);
      return null;
    }
    if (frame.type() == Frame.STANDING) {
      return decoder.interval(frame, false);
    }
    if (run.has(sequence)) {
      return null;
    }
    Interval outline = decoder.interval(frame, false);
    Interval interval =
        wanted.test(runId, outline)
            ? decoder.interval(frame, true)
            : outline.withOnly(outline.removals(), outline.notices());
    ended = frame.type() == Frame.END;
    run.add(sequence, outline, ended);
    return interval;
  }
}

package dev.tickmark.recording.write;

import dev.tickmark.platform.FileAccess;
import dev.tickmark.recording.format.Encoder;
import dev.tickmark.recording.format.Frame;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Parts;
import dev.tickmark.recording.format.Remarks;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recording on disk, within a cap. When the file holds an eighth of the cap it becomes a numbered
 * {@linkplain Parts part} and a new one begins; the oldest parts are deleted to make room. Nothing
 * is ever overwritten, and only the owner can read the files.
 *
 * <p>It writes through {@code RandomAccessFile} because an interrupt would close a channel.
 */
public final class RotatingFile implements Sink {
  /** The cap unless the user gives another. */
  public static final long DEFAULT_MAX_BYTES = 256L << 20;

  /** The lowest cap allowed. */
  public static final long LEAST_MAX_BYTES = 64L << 10;

  private static final int PARTS = 8;

  private static final Notice TOO_SMALL =
      new Notice(
          Notice.Severity.WARNING,
          "Stretches of the trace are missing: maxsize is too small for them");

  private record Part(Path path, long bytes) {}

  private final Path path;
  private final Header header;
  private final long maxBytes;
  private final Remarks standing = new Remarks();
  private final Deque<Part> older = new ArrayDeque<>();

  /** Null between one part and the next. */
  private @Nullable RandomAccessFile file;

  /** The length of the whole frames in the file. */
  private long fileBytes;

  private long olderBytes;
  private long sequence;
  private long partNumber;

  private RotatingFile(Path path, Header header, long maxBytes) {
    this.path = path;
    this.header = header;
    this.maxBytes = maxBytes;
  }

  /**
   * Creates a recording. {@code %p} in the path stands for the header's pid.
   *
   * @throws IOException with a message fit for the user; also if the file exists
   */
  public static RotatingFile create(Path path, Header header, long maxBytes) throws IOException {
    return create(path, header, maxBytes, false);
  }

  /** As {@link #create}, but if {@code run.tmk} exists takes {@code run-2.tmk}, and so on. */
  public static RotatingFile createUnderFreeName(Path path, Header header, long maxBytes)
      throws IOException {
    return create(path, header, maxBytes, true);
  }

  private static RotatingFile create(Path pattern, Header header, long maxBytes, boolean mayRename)
      throws IOException {
    if (maxBytes < LEAST_MAX_BYTES) {
      throw new IllegalArgumentException(
          "a recording's size cap must be at least 64 KB, not " + maxBytes + " bytes");
    }
    Path wanted = expand(pattern, header.pid());
    if (Files.isDirectory(wanted)) {
      throw new IOException("cannot record to " + wanted + ": it is a folder; name a file in it");
    }
    for (int attempt = 1; ; attempt++) {
      RotatingFile sink = new RotatingFile(variant(wanted, attempt), header, maxBytes);
      try {
        sink.open(Encoder.header(header, 0));
        return sink;
      } catch (FileAlreadyExistsException e) {
        if (!mayRename) {
          String remedy = "; move it, or choose another name (%p stands for the pid)";
          throw new IOException("cannot record to " + sink + ": it exists already" + remedy, e);
        }
      } catch (IOException e) {
        throw new IOException("cannot record to " + sink + ": " + FileAccess.explain(e), e);
      }
    }
  }

  /** Returns a path with a pid in the place of {@code %p}. */
  public static Path expand(Path pattern, long pid) {
    return Path.of(pattern.toString().replace("%p", Long.toString(pid)));
  }

  private static Path variant(Path path, int attempt) {
    String name = String.valueOf(path.getFileName());
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    return attempt == 1
        ? path
        : path.resolveSibling(name.substring(0, dot) + "-" + attempt + name.substring(dot));
  }

  /** Returns the file's name as it came out. */
  public Path path() {
    return path;
  }

  @Override
  public void write(Interval interval, boolean last) throws IOException {
    int type = last ? Frame.END : Frame.INTERVAL;
    byte[] frame = Encoder.interval(type, header.runId(), sequence, interval);
    if (frame.length > maxBytes / 2 && !interval.trace().isEmpty()) {
      List<Notice> notices = new ArrayList<>(interval.notices());
      notices.add(TOO_SMALL);
      Interval figures =
          interval.withTrace(List.of()).with(interval.overhead(), interval.removals(), notices);
      frame = Encoder.interval(type, header.runId(), sequence, figures);
    }
    if (file != null && Files.notExists(path)) {
      retire(); // somebody has moved or deleted it
    }
    if (file != null && sequence > 0 && fileBytes + frame.length > maxBytes / PARTS) {
      retire();
    }
    RandomAccessFile current = file != null ? file : openNext(interval);
    dropOldParts(frame.length);
    append(current, frame);
    sequence++;
    standing.add(interval);
  }

  @Override
  public boolean canResume() {
    return true;
  }

  @Override
  public void close() throws IOException {
    RandomAccessFile open = file;
    file = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private RandomAccessFile openNext(Interval first) throws IOException {
    Interval remarks = first.withOnly(standing.removals(), standing.notices());
    return open(
        Encoder.header(header, sequence),
        Encoder.interval(Frame.STANDING, header.runId(), sequence, remarks));
  }

  /** Creates the file with these frames in it, or not at all. */
  private RandomAccessFile open(byte[]... frames) throws IOException {
    Files.createFile(path, FileAccess.ownerOnlyFile());
    try {
      RandomAccessFile opened = new RandomAccessFile(path.toFile(), "rw");
      file = opened;
      for (byte[] frame : frames) {
        dropOldParts(frame.length);
        append(opened, frame);
      }
      return opened;
    } catch (IOException e) {
      fileBytes = 0;
      close();
      Files.deleteIfExists(path);
      throw e;
    }
  }

  private void append(RandomAccessFile to, byte[] frame) throws IOException {
    try {
      to.seek(fileBytes);
      to.write(frame);
      fileBytes += frame.length;
    } catch (IOException e) {
      to.setLength(fileBytes);
      throw e;
    }
  }

  /** Gives the file its number, unless somebody has moved it away in the meantime. */
  private void retire() throws IOException {
    close();
    for (boolean moved = false; !moved && isOurs(path); ) {
      try {
        older.add(new Part(Files.move(path, Parts.numbered(path, ++partNumber)), fileBytes));
        olderBytes += fileBytes;
        moved = true;
      } catch (FileAlreadyExistsException e) {
        // Another run's part: try the next number.
      } catch (IOException e) {
        file = new RandomAccessFile(path.toFile(), "rw");
        throw e;
      }
    }
    fileBytes = 0;
  }

  private void dropOldParts(int comingBytes) throws IOException {
    while (!older.isEmpty() && olderBytes + fileBytes + comingBytes > maxBytes) {
      if (isOurs(older.element().path())) {
        Files.deleteIfExists(older.element().path());
      }
      olderBytes -= older.remove().bytes();
    }
  }

  private boolean isOurs(Path part) {
    return Parts.runOf(part).orElse(~header.runId()) == header.runId();
  }
}

package dev.tickmark.recording.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;

/** The files of one run: {@code run.tmk} is the newest, {@code run.tmk.1} was the first. */
public final class Parts {
  private Parts() {}

  /** Returns whether a file begins as a recording of any version does. */
  public static boolean isRecording(Path file) {
    return start(file).getInt(0) == Frame.MAGIC;
  }

  public static Path numbered(Path newest, long number) {
    return newest.resolveSibling(newest.getFileName() + "." + number);
  }

  /** Returns the run to which a file belongs, if it is a recording that can be read. */
  public static OptionalLong runOf(Path file) {
    ByteBuffer start = start(file);
    return start.getInt(0) == Frame.MAGIC
        ? OptionalLong.of(start.getLong(Frame.RUN_ID_AT))
        : OptionalLong.empty();
  }

  /**
   * Returns the numbered parts beside a file, oldest first, without those of any other run. If the
   * file is missing or empty, as it is for a moment in a rotation, the run is the last part's.
   */
  public static List<Path> before(Path newest) throws IOException {
    OptionalLong run = runOf(newest);
    if (run.isEmpty() && !isBlank(newest)) {
      return List.of();
    }
    // A path through /proc/PID/root has no real form, so only a link to the file itself is
    // followed.
    Path real =
        run.isPresent() && Files.isSymbolicLink(newest)
            ? newest.toRealPath()
            : newest.toAbsolutePath();
    String prefix = real.getFileName() + ".";
    SortedMap<Long, Path> parts = new TreeMap<>();
    try (DirectoryStream<Path> folder = Files.newDirectoryStream(real.getParent())) {
      for (Path file : folder) {
        String name = file.getFileName().toString();
        String number = name.startsWith(prefix) ? name.substring(prefix.length()) : "";
        if (number.matches("[1-9][0-9]{0,17}") && isRecording(file)) {
          parts.put(Long.valueOf(number), file);
        }
      }
    } catch (FileSystemException e) {
      return List.of(); // If the run has other parts, the report says that they are missing.
    }
    OptionalLong wanted =
        run.isEmpty() && !parts.isEmpty() ? runOf(parts.getOrDefault(parts.lastKey(), real)) : run;
    return parts.values().stream().filter(part -> runOf(part).equals(wanted)).toList();
  }

  /** Returns whether a file is missing or empty. */
  public static boolean isBlank(Path file) {
    return Files.notExists(file) || (Files.isRegularFile(file) && file.toFile().length() == 0);
  }

  /** Returns zeros for what cannot be read. A pipe is left alone, since reading would drain it. */
  private static ByteBuffer start(Path file) {
    byte[] start = new byte[Frame.HEAD_BYTES];
    if (Files.isRegularFile(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        in.readNBytes(start, 0, start.length);
      } catch (IOException e) {
        return ByteBuffer.allocate(start.length);
      }
    }
    return ByteBuffer.wrap(start);
  }
}

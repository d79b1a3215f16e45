package dev.tickmark.recording.read;

import dev.tickmark.platform.FileAccess;
import dev.tickmark.recording.format.Frame;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Parts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Follows recordings as they appear, grow and rotate. Each interval is given once. */
public final class Tail {
  /** A part's first frame, this far, holds its run and its first interval's number. */
  private static final int IDENTITY_BYTES = Frame.HEAD_BYTES + Long.BYTES;

  private record Stamp(long size, FileTime modified) {}

  private final List<Path> places;
  private final RecordingReader reader = new RecordingReader(InputStream.nullInputStream(), "");

  /** How far each part has been read, whatever it is called by now. */
  private final Map<String, Long> offsets = new HashMap<>();

  private final Map<Path, String> parts = new HashMap<>();

  private Map<Path, Stamp> stamps = Map.of();

  /** Creates a tail of files, with their rotated parts, and of all the recordings in folders. */
  public Tail(List<Path> places) {
    this.places = List.copyOf(places);
  }

  /** Shows the visitor what is new, and returns what is known to be missing. */
  public List<String> read(Merged.Visitor visitor) {
    List<String> problems = new ArrayList<>();
    Map<Path, Stamp> now = new HashMap<>();
    for (Path file : files(problems)) {
      try {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        Stamp stamp = new Stamp(attributes.size(), attributes.lastModifiedTime());
        if (attributes.isRegularFile() && !stamp.equals(stamps.get(file))) {
          read(file, visitor, problems);
        }
        now.put(file, stamp);
      } catch (NoSuchFileException e) {
        // It is yet to be written, or rotation has just renamed it.
      } catch (IOException e) {
        problems.add("cannot read " + file + ": " + FileAccess.explain(e));
      }
    }
    stamps = now;
    parts.keySet().retainAll(now.keySet());
    offsets.keySet().retainAll(new HashSet<>(parts.values()));
    return problems;
  }

  private List<Path> files(List<String> problems) {
    List<Path> files = new ArrayList<>();
    for (Path place : places) {
      try {
        if (Files.isDirectory(place)) {
          try (Stream<Path> inside = Files.list(place)) {
            inside.forEach(files::add);
          }
        } else {
          files.addAll(Parts.before(place));
          files.add(place);
        }
      } catch (IOException | UncheckedIOException e) {
        problems.add("cannot list " + place + ": " + e);
      }
    }
    return files;
  }

  private void read(Path file, Merged.Visitor visitor, List<String> problems) throws IOException {
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      InputStream in = Channels.newInputStream(channel);
      byte[] start = in.readNBytes(IDENTITY_BYTES);
      if (start.length < IDENTITY_BYTES || ByteBuffer.wrap(start).getInt() != Frame.MAGIC) {
        return;
      }
      String part = HexFormat.of().formatHex(start);
      parts.put(file, part);
      long offset = offsets.getOrDefault(part, 0L);
      if (channel.position(offset).size() - offset < Frame.HEAD_BYTES) {
        return;
      }
      reader.resumeWith(in, "it");
      for (Interval interval; (interval = reader.next()) != null; ) {
        visitor.visit(reader.header(), interval);
        interval.notices().stream()
            .filter(notice -> notice.severity() == Notice.Severity.LOSS)
            .forEach(notice -> problems.add(file + ": " + notice.text()));
      }
      if (reader.hasSkipped()) {
        problems.add(file + " is damaged, so some of its calls are missing");
      }
      offsets.put(part, offset + reader.wholeBytes());
    }
  }
}

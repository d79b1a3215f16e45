package dev.tickmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.tickmark.platform.FileAccess;
import dev.tickmark.recording.format.Parts;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --output} option, and the writing of a command's result. */
final class Output {
  /** The formats that every table has. */
  enum Format {
    TEXT,
    JSON
  }

  /** A result that is too large to hold. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this file instead of standard output.")
  private @Nullable Path file;

  private boolean unread;

  boolean isFile() {
    return file != null;
  }

  /** Returns whether the reader of standard output has gone, as `head` does. */
  boolean isUnread() {
    return unread;
  }

  /** Fails now, rather than after a long command, if the file cannot be written. */
  void checkWritable() throws IOException {
    print("");
  }

  void print(String text) throws IOException {
    stream(out -> out.write(text.getBytes(UTF_8)));
  }

  void printJson(Map<String, ?> value) throws IOException {
    JSON json = JSON.std.with(JSON.Feature.PRETTY_PRINT_OUTPUT, JSON.Feature.WRITE_NULL_PROPERTIES);
    print(json.asString(value) + "\n");
  }

  void stream(Content content) throws IOException {
    if (file == null) {
      streamToStandardOutput(content);
      return;
    }
    if (Parts.isRecording(file)) {
      throw new IOException("cannot write " + file + ": it is a recording; choose another name");
    }
    try (OutputStream out =
        Channels.newOutputStream(
            Files.newByteChannel(
                file, Set.of(CREATE, TRUNCATE_EXISTING, WRITE), FileAccess.ownerOnlyFile()))) {
      content.writeTo(out);
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + FileAccess.explain(e), e);
    }
  }

  /** Not through {@code System.out}, which would keep quiet about a full disk. */
  private void streamToStandardOutput(Content content) throws IOException {
    try {
      content.writeTo(new FileOutputStream(FileDescriptor.out));
    } catch (IOException e) {
      unread = "Broken pipe".equals(e.getMessage());
      if (!unread) {
        throw new IOException("cannot write standard output: " + e.getMessage(), e);
      }
    }
  }
}

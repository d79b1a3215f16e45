package dev.tickmark.export.trace;

import dev.tickmark.export.Window;
import dev.tickmark.recording.Recording;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.testing.Paje;
import dev.tickmark.trace.Tracing;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** Records what a test does in this JVM, and exports it. */
record Traces(Path folder) {
  Path record(Tracing tracing, Runnable work) throws IOException {
    try (Recording recording =
        Recording.start(folder.resolve(UUID.randomUUID() + ".tmk"), tracing)) {
      work.run();
      return recording.path();
    }
  }

  Paje paje(Runnable work) throws IOException {
    return paje(Window.ALL, record(Tracing.ALL, work));
  }

  Paje paje(Window window, Path... files) throws IOException {
    Path trace = folder.resolve("trace.paje");
    try (Timeline timeline = Timeline.read(List.of(files), window);
        OutputStream out = Files.newOutputStream(trace)) {
      timeline.writePaje(out, true);
    }
    return Paje.dump(trace);
  }

  static List<String> notices(Path... files) throws IOException {
    try (Timeline timeline = Timeline.read(List.of(files), Window.ALL)) {
      return timeline.notices().stream().map(Notice::text).toList();
    }
  }
}

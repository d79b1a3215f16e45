package dev.tickmark.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.agent.OptionText;
import dev.tickmark.agent.Options;
import dev.tickmark.agent.Request;
import dev.tickmark.agent.select.Selection;
import dev.tickmark.clock.SimulatedClock;
import dev.tickmark.export.CsvReport;
import dev.tickmark.export.HistogramLog;
import dev.tickmark.export.JsonReport;
import dev.tickmark.export.Report;
import dev.tickmark.export.Run;
import dev.tickmark.export.TextReport;
import dev.tickmark.export.Window;
import dev.tickmark.export.diff.Comparison;
import dev.tickmark.export.diff.DiffReport;
import dev.tickmark.export.diff.Gate;
import dev.tickmark.export.trace.Timeline;
import dev.tickmark.recording.format.Encoder;
import dev.tickmark.recording.format.Frame;
import dev.tickmark.recording.read.Fixture;
import dev.tickmark.recording.read.Merged;
import dev.tickmark.recording.table.View;
import dev.tickmark.recording.write.Intervals;
import dev.tickmark.region.Region;
import dev.tickmark.region.Scope;
import dev.tickmark.testing.Recordings;
import dev.tickmark.trace.Container;
import dev.tickmark.trace.ContainerType;
import dev.tickmark.trace.Tracing;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Each parser of ours, as a function of bytes that must either return or refuse in the way that it
 * documents. {@code FuzzTest} gives them seeded mutations, and {@code scripts/fuzz} gives them to
 * Jazzer.
 */
public enum Targets {
  SELECTORS("com.acme.Book$Page+::match*(Order, int[], String...)") {
    @Override
    void parse(byte[] bytes) {
      refusing(() -> Selection.parse(List.of(text(bytes)), List.of()));
    }
  },
  OPTIONS(
      "methods=a.B::c(int, long);@d.E,budget=2.5%,slow='1ms',trace=true,prometheus=[::1]:1,maxsize=1GB") {
    @Override
    void parse(byte[] bytes) {
      refusing(() -> Options.of(OptionText.ofArguments(text(bytes))));
    }
  },
  CONDITIONS("p99.9 > +10.5%") {
    @Override
    void parse(byte[] bytes) {
      refusing(() -> Gate.parse(text(bytes)));
    }
  },
  REQUESTS("\0\0\0\1\0\0\0\0\13methods=a.B") {
    @Override
    void parse(byte[] bytes) throws IOException {
      try {
        Options.of(OptionText.ofArguments(Request.read(new ByteArrayInputStream(bytes)).options()));
      } catch (IllegalArgumentException refused) {
        Objects.requireNonNull(refused.getMessage());
      }
    }
  },
  /** The bytes are a file. Most changes fail a checksum. */
  FRAMES("") {
    @Override
    byte[] sample() {
      return frame(interval());
    }

    @Override
    void parse(byte[] bytes) throws IOException {
      use(bytes);
    }
  },
  /** The bytes are an interval, to which checksums are added, so that every change is decoded. */
  INTERVALS("") {
    @Override
    byte[] sample() {
      return interval();
    }

    @Override
    void parse(byte[] bytes) throws IOException {
      use(frame(bytes));
    }
  };

  private final String sample;

  Targets(String sample) {
    this.sample = sample;
  }

  abstract void parse(byte[] bytes) throws IOException;

  byte[] sample() {
    return sample.getBytes(UTF_8);
  }

  /** Returns whether the bytes were read without an {@code IOException}, which is a refusal. */
  boolean survives(byte[] bytes) {
    try {
      parse(bytes);
      return true;
    } catch (IOException refused) {
      return false;
    }
  }

  /** Jazzer's entry point. */
  public static void fuzzerTestOneInput(byte[] bytes) {
    valueOf(System.getProperty("target")).survives(bytes);
  }

  /** Makes a folder for each target in this one, with a sample in it. */
  public static void main(String[] arguments) throws IOException {
    for (Targets target : values()) {
      Files.write(
          Files.createDirectories(Path.of(arguments[0], target.name())).resolve("sample"),
          target.sample());
    }
  }

  private static void refusing(Runnable parse) {
    try {
      parse.run();
    } catch (IllegalArgumentException refused) {
      if (refused.getClass().getName().startsWith("java.util")
          || refused instanceof NumberFormatException) {
        throw refused; // its message was not written for a user
      }
    }
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }

  private static byte[] interval() {
    Region region = Region.named("fuzzed");
    try (Intervals source = Intervals.fromNow(Tracing.ALL)) {
      Container rank =
          Container.ROOT.child(ContainerType.ROOT.child("MPI"), "0", SimulatedClock.exact(1));
      Scope scope = region.enter();
      rank.push("state");
      rank.set("load", 1);
      Container.currentThread().receive(rank.send("link"));
      region.stop(region.start());
      rank.pop();
      scope.close();
      byte[] frame =
          Encoder.interval(Frame.END, 1, 0, Fixture.interval(1).withTrace(source.get().trace()));
      return Arrays.copyOfRange(frame, Frame.HEAD_BYTES, frame.length - Frame.CRC_BYTES);
    }
  }

  private static byte[] frame(byte[] payload) {
    ByteBuffer frame = ByteBuffer.allocate(Frame.HEAD_BYTES + payload.length + Frame.CRC_BYTES);
    frame
        .putInt(Frame.MAGIC)
        .put((byte) Frame.VERSION)
        .put((byte) Frame.END)
        .putLong(1)
        .putInt(payload.length);
    frame.putInt(Frame.crc(frame, 0, Frame.HEAD_CRC_AT)).put(payload);
    return frame.putInt(Frame.crc(frame, Frame.HEAD_BYTES, payload.length)).array();
  }

  /** Does with a recording all that the commands do. */
  private static void use(byte[] recording) throws IOException {
    Path file = Files.write(Files.createTempFile("fuzzed", ".tmk"), recording);
    try {
      Run run = Run.read(List.of(file), Duration.ZERO, Comparison.SLICES);
      Report report = run.report(View.ALL);
      var unusedTexts =
          List.of(
              TextReport.of(report, 80),
              TextReport.of(report, Integer.MAX_VALUE),
              CsvReport.of(report),
              JsonReport.of(report));
      var unusedDiff = DiffReport.text(Comparison.of(run, run, View.ALL, List.of()));
      Merged.read(
          List.of(file),
          new HistogramLog(
              new PrintStream(OutputStream.nullOutputStream(), false, UTF_8),
              Recordings.START,
              Window.ALL));
      try (Timeline timeline = Timeline.read(List.of(file), Window.ALL)) {
        timeline.writePaje(OutputStream.nullOutputStream(), true);
        timeline.writeChrome(OutputStream.nullOutputStream(), true);
      }
    } finally {
      Files.delete(file);
    }
  }
}

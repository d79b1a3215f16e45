package dev.tickmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.export.HistogramLog;
import dev.tickmark.export.Window;
import dev.tickmark.export.trace.Timeline;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.read.Merged;
import dev.tickmark.text.Quantities;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Converts recordings for other tools. Several traces become one timeline.")
final class ExportCommand implements Callable<Integer> {
  enum Format {
    PAJE,
    CHROME,
    HLOG
  }

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A recording.")
  private List<Path> files = List.of();

  @Option(
      names = "--format",
      paramLabel = "paje|chrome|hlog",
      description =
          "A trace for Paje's tools or for Perfetto, or HdrHistogram's log. Default: chrome.")
  private Format format = Format.CHROME;

  @Option(
      names = "--ungrouped",
      description = "Put threads and ranks at the top, and not under their hosts.")
  private boolean ungrouped;

  @Option(
      names = "--from",
      paramLabel = "DURATION",
      description = "Begin this long after the start, such as 90s.")
  private String from = "0s";

  @Option(names = "--to", paramLabel = "DURATION", description = "End this long after the start.")
  private @Nullable String to;

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Window window =
        new Window(
            Quantities.duration(from).toNanos(),
            to == null ? Long.MAX_VALUE : Quantities.duration(to).toNanos());
    if (window.to() <= window.from()) {
      throw new IllegalArgumentException("--to must be later than --from, which is " + from);
    }
    Answer.tell(format == Format.HLOG ? histograms(window) : trace(window));
    return Main.OK;
  }

  private List<Notice> trace(Window window) throws IOException {
    try (Timeline timeline = Timeline.read(files, window)) {
      if (format == Format.PAJE) {
        output.stream(out -> timeline.writePaje(out, !ungrouped));
      } else {
        output.stream(out -> timeline.writeChrome(out, !ungrouped));
      }
      return timeline.notices();
    }
  }

  private List<Notice> histograms(Window window) throws IOException {
    Instant start = Merged.start(files);
    List<Notice> notices = new ArrayList<>();
    output.stream(
        out -> {
          // Through a buffer, since a PrintStream would keep quiet about a full disk.
          ByteArrayOutputStream lines = new ByteArrayOutputStream();
          HistogramLog log = new HistogramLog(new PrintStream(lines, false, UTF_8), start, window);
          Merged merged =
              Merged.readWhere(
                  files,
                  (run, span) -> log.covers(span),
                  (run, interval) -> {
                    log.visit(run, interval);
                    lines.writeTo(out);
                    lines.reset();
                  });
          lines.writeTo(out);
          notices.addAll(merged.summary().notices());
        });
    return notices.stream().filter(notice -> notice.severity() != Notice.Severity.INFO).toList();
  }
}

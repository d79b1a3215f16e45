package dev.tickmark.cli;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.tickmark.export.CsvReport;
import dev.tickmark.export.HtmlPage;
import dev.tickmark.export.JsonReport;
import dev.tickmark.export.Report;
import dev.tickmark.export.Run;
import dev.tickmark.export.Slices;
import dev.tickmark.export.TextReport;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.read.Merged;
import dev.tickmark.recording.table.View;
import dev.tickmark.text.Quantities;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Prints the figures in a recording, or merges several.")
final class ReportCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON,
    CSV,
    HTML
  }

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "A recording. Its rotated parts, FILE.1 and so on, are read with it.")
  private List<Path> files = List.of();

  @Option(names = "--format", paramLabel = "text|json|csv|html", description = "Default: text.")
  private Format format = Format.TEXT;

  @Option(
      names = "--last",
      paramLabel = "DURATION",
      description = "Only the end of each recording, such as 30s or 5min.")
  private @Nullable String last;

  @Option(
      names = "--by-host",
      description = "Also give each host's own figures; in CSV, only those.")
  private boolean byHost;

  @Mixin private final ViewFlags viewFlags = new ViewFlags();
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    View view = viewFlags.view();
    Slices slices = new Slices(HtmlPage.SLICES);
    Map<String, Summary> hosts = new HashMap<>();
    Merged.Visitor visitor =
        (run, interval) -> {
          if (byHost) {
            hosts.computeIfAbsent(run.host(), host -> new Summary()).add(interval);
          }
          if (format == Format.HTML) {
            slices.add(interval);
          }
        };
    Merged merged =
        last == null ? Merged.read(files, visitor) : Merged.readLast(files, window(last), visitor);
    Run run = new Run(merged.runs(), merged.summary(), slices);
    Report report = run.report(view).byHost(hosts, view);
    switch (format) {
      case TEXT -> output.print(TextReport.of(report, Integer.MAX_VALUE));
      case JSON -> output.printJson(JsonReport.of(report));
      case CSV -> output.print(CsvReport.of(report));
      case HTML -> output.print(new HtmlPage().add(label(), report, run).render(null));
    }
    return Main.OK;
  }

  private String label() {
    return files.size() == 1
        ? String.valueOf(files.get(0).getFileName())
        : files.size() + " recordings";
  }

  private static Duration window(String text) {
    Duration window = Quantities.duration(text);
    if (window.isZero()) {
      throw new IllegalArgumentException("--last must be longer than " + text);
    }
    return window;
  }
}

package dev.tickmark.cli;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.tickmark.export.HtmlPage;
import dev.tickmark.export.Run;
import dev.tickmark.export.diff.Comparison;
import dev.tickmark.export.diff.DiffReport;
import dev.tickmark.export.diff.Gate;
import dev.tickmark.recording.table.View;
import dev.tickmark.text.Quantities;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = {
      "Compares two recordings: each region is worse, better, the same, or inconclusive.",
      "Noise is judged from the spread between intervals, so each needs at least four."
    })
final class DiffCommand implements Callable<Integer> {
  enum Format {
    TEXT,
    JSON,
    HTML
  }

  @Parameters(index = "0", paramLabel = "BASE", description = "The recording to compare with.")
  private Path baseFile = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The recording to judge.")
  private Path newFile = Path.of("");

  @Option(names = "--format", paramLabel = "text|json|html", description = "Default: text.")
  private Format format = Format.TEXT;

  @Option(
      names = {"--warm-up", "--warmup"},
      paramLabel = "DURATION",
      description = "Leave out the start of each, such as 30s.")
  private String warmUp = "0s";

  @Option(
      names = "--fail-if",
      paramLabel = "CONDITION",
      description =
          "Exit with 1 if a region has slowed by more than the noise and than this, such as 'p99>+10%%' or 'mean>+2ms'. Repeat it for more.")
  private List<String> conditions = List.of();

  @Option(
      names = "--filter",
      paramLabel = "TEXT",
      description = "Only regions whose name contains this, in any case; * stands for anything.")
  private String filter = "";

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    List<Gate> gates = conditions.stream().map(Gate::parse).toList();
    View view = new View(null, filter, Integer.MAX_VALUE);
    Run base = read(baseFile);
    Run next = read(newFile);
    Comparison comparison = Comparison.of(base, next, view, gates);
    for (Gate gate : gates) {
      if (comparison.regions().isEmpty() && !filter.isEmpty()) {
        throw new IllegalArgumentException("no region's name contains '" + filter + "'");
      } else if (!comparison.canJudge(gate) && comparison.failures().isEmpty()) {
        throw new IllegalArgumentException(
            "no region of both recordings has the calls and the intervals to judge '"
                + gate.text()
                + "'; record for longer, or with a shorter interval");
      }
    }
    switch (format) {
      case TEXT -> output.print(DiffReport.text(comparison));
      case JSON -> output.printJson(DiffReport.json(comparison));
      case HTML ->
          output.print(
              new HtmlPage()
                  .add(String.valueOf(baseFile.getFileName()), base.report(view), base)
                  .add(String.valueOf(newFile.getFileName()), next.report(view), next)
                  .render(DiffReport.json(comparison)));
    }
    return comparison.failures().isEmpty() ? Main.OK : Main.FAILED;
  }

  private Run read(Path file) throws IOException {
    Duration skipped = Quantities.duration(warmUp);
    Run run = Run.read(List.of(file), skipped, Comparison.SLICES);
    if (!skipped.isZero() && run.summary().start() == null) {
      throw new IllegalArgumentException("a warm-up of " + warmUp + " leaves nothing of " + file);
    }
    return run;
  }
}

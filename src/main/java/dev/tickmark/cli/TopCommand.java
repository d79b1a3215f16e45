package dev.tickmark.cli;

import dev.tickmark.agent.Key;
import dev.tickmark.agent.OptionText;
import dev.tickmark.agent.Options;
import dev.tickmark.agent.Request;
import dev.tickmark.export.JsonReport;
import dev.tickmark.export.Report;
import dev.tickmark.export.TextReport;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.table.View;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "top",
    description = {
      "Shows methods of a running JVM as they are called. With no PID, lists the JVMs.",
      "When piped it prints the figures so far after each interval; with --duration or --output,"
          + " once, at the end. The probes go when it ends."
    })
final class TopCommand implements Callable<Integer> {
  private static final int UNLIMITED = Integer.MAX_VALUE;

  @Parameters(paramLabel = "PID", arity = "0..1", description = "The JVM's process id.")
  private @Nullable Long pid;

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  private Output.Format format = Output.Format.TEXT;

  @Mixin private final AgentFlags flags = new AgentFlags();
  @Mixin private final ViewFlags viewFlags = new ViewFlags();
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws Exception {
    if (pid == null) {
      JvmList.print(output, format);
      return Main.OK;
    }
    Options options = Options.of(flags.addTo(new OptionText()));
    View view = viewFlags.view();
    Duration duration = flags.duration();
    if (flags.isDryRun()) {
      return Answer.dryRun(pid, options, output, format);
    }
    try (Link link = Link.open(pid, options.text().without(Key.TRACE), Request.Kind.WATCH)) {
      if (link.isOver()) {
        return Answer.refusal(link);
      }
      output.checkWritable();
      link.finishAfter(duration);
      TopScreen screen = new TopScreen(link.header(), link.first(), view);
      return GracefulStop.run(link::finish, () -> follow(link, screen, duration == null));
    }
  }

  private int follow(Link link, TopScreen screen, boolean endless)
      throws IOException, InterruptedException {
    boolean text = format == Output.Format.TEXT;
    Terminal.Size size = new Terminal.Size(UNLIMITED, UNLIMITED);
    try (Terminal terminal = text && !output.isFile() ? Terminal.open() : null) {
      if (terminal != null) {
        size = refresh(link, screen, terminal);
      } else {
        stream(link, screen, endless && !output.isFile());
      }
    }
    // On a terminal too, so that the figures outlast the screen.
    link.losses().forEach(screen::add);
    print(screen.report(size.rows()), size.columns());
    return Main.OK;
  }

  private static Terminal.Size refresh(Link link, TopScreen screen, Terminal terminal)
      throws IOException {
    Runnable draw = () -> terminal.show(screen.lines(terminal.size()));
    terminal.onKey(
        key -> {
          if (Character.toLowerCase(key) == 'q') {
            link.finish();
          }
          screen.press(key);
          draw.run();
        });
    draw.run();
    for (Interval interval; (interval = link.next()) != null; ) {
      screen.add(interval);
      draw.run();
    }
    return terminal.size();
  }

  private void stream(Link link, TopScreen screen, boolean printEach) throws IOException {
    for (Interval interval; (interval = link.next()) != null; ) {
      screen.add(interval);
      if (printEach && !link.ended()) {
        print(screen.report(UNLIMITED), UNLIMITED);
        output.print("\n");
      }
      if (output.isUnread()) {
        link.finish();
      }
    }
  }

  private void print(Report report, int width) throws IOException {
    if (format == Output.Format.JSON) {
      output.printJson(JsonReport.of(report));
    } else {
      output.print(TextReport.of(report, width));
    }
  }
}

package dev.tickmark.cli;

import dev.tickmark.agent.Key;
import dev.tickmark.agent.OptionText;
import dev.tickmark.agent.Options;
import dev.tickmark.agent.Request;
import dev.tickmark.platform.FileAccess;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.write.RotatingFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "record",
    customSynopsis = {
      "tickmark record [OPTIONS] PID",
      "       tickmark record [OPTIONS] -- java ..."
    },
    description = {
      "Writes a recording of a running JVM, or of one that it starts. Ctrl-C keeps the file.",
      "A JVM that it starts is sent SIGTERM at the end of --duration; otherwise the exit status is"
          + " that JVM's."
    })
final class RecordCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PID|COMMAND", arity = "1..*", description = "What to record.")
  private List<String> target = List.of();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "A new file; %%p stands for the JVM's pid. Default: tickmark-%%p.tmk.")
  private @Nullable String file;

  @Option(
      names = {"--maxsize", "--max-size"},
      paramLabel = "SIZE",
      description = "The most disk to use; the oldest figures make room. Default: 256MB.")
  private @Nullable String maxSize;

  @Option(
      names = "--trace",
      paramLabel = "true|recent",
      arity = "0..1",
      parameterConsumer = TraceValue.class,
      description =
          "Also keep each call, for `export`; with recent, only the seconds before a slow call or a `dump`.")
  private @Nullable String trace;

  @Mixin private final AgentFlags flags = new AgentFlags();

  @Override
  public Integer call() throws Exception {
    OptionText own = new OptionText();
    AgentFlags.addIfGiven(own, Key.OUTPUT, file);
    AgentFlags.addIfGiven(own, Key.MAXSIZE, maxSize);
    AgentFlags.addIfGiven(own, Key.TRACE, trace);
    Options options = Options.of(flags.addTo(own));
    Duration duration = flags.duration();

    if (target.size() > 1 || !target.get(0).matches("[0-9]{1,18}")) {
      if (flags.isDryRun()) {
        throw new IllegalArgumentException("--dry-run looks at loaded classes, so it needs a PID");
      }
      return Launch.record(target, options, duration);
    }
    long pid = Long.parseLong(target.get(0));
    if (flags.isDryRun()) {
      return Answer.dryRun(pid, options, new Output(), Output.Format.TEXT);
    }
    Path path = RotatingFile.expand(options.outputOrDefault(), pid);
    Launch.checkCreatable(path);
    try (Link link = Link.open(pid, options.text(), Request.Kind.WATCH)) {
      if (link.isOver()) {
        return Answer.refusal(link);
      }
      link.finishAfter(duration);
      return GracefulStop.run(link::finish, () -> copy(link, path, options.maxBytes(), duration));
    }
  }

  private static int copy(Link link, Path path, long maxBytes, @Nullable Duration duration)
      throws IOException, InterruptedException {
    Progress progress;
    try (RotatingFile sink = RotatingFile.create(path, link.header(), maxBytes)) {
      progress = Progress.start(path, duration);
      for (Interval interval = link.first(); interval != null; interval = link.next()) {
        write(sink, interval, link.ended());
        progress.add(interval);
      }
    }
    progress.finish(link.losses());
    return Main.OK;
  }

  private static void write(RotatingFile sink, Interval interval, boolean last) throws IOException {
    try {
      sink.write(interval, last);
    } catch (IOException e) {
      throw new IOException(
          "cannot write " + sink + ": " + FileAccess.explain(e) + "; what it holds is kept", e);
    }
  }

  /** Lets a bare {@code --trace} stand before the PID, which picocli would take for its value. */
  static final class TraceValue implements CommandLine.IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's choice
    public void consumeParameters(
        Stack<String> rest,
        CommandLine.Model.ArgSpec option,
        CommandLine.Model.CommandSpec command) {
      boolean given = !rest.isEmpty() && rest.peek().matches("(?!java$)[A-Za-z]+");
      option.setValue(given ? rest.pop() : "true");
    }
  }
}

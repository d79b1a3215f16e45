package dev.tickmark.cli;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tickmark.agent.Key;
import dev.tickmark.agent.OptionText;
import dev.tickmark.agent.Options;
import dev.tickmark.recording.write.RotatingFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a {@code java} command with the agent added. Its input and output stay its own. */
final class Launch {
  private Launch() {}

  /** Returns the JVM's exit status, or 0 if it was ended for the sake of {@code duration}. */
  static int record(List<String> command, Options options, @Nullable Duration duration)
      throws Exception {
    if (!command.get(0).matches("(.*[/\\\\])?java(\\.exe)?")) {
      throw new IllegalArgumentException(
          "'"
              + command.get(0)
              + "' is neither a lone PID nor java. For another launcher, put"
              + " -javaagent:"
              + OwnJar.path()
              + "=methods=... in JAVA_TOOL_OPTIONS");
    }
    String pattern = options.outputOrDefault().toString();
    checkCreatable(Path.of(pattern));
    OptionText text = options.text();
    if (options.output() == null) {
      text.add(Key.OUTPUT, pattern);
    }
    List<String> withAgent = new ArrayList<>(command);
    withAgent.add(1, "-javaagent:" + OwnJar.path() + "=" + text);

    Process jvm = new ProcessBuilder(withAgent).inheritIO().start();
    Path file = RotatingFile.expand(Path.of(pattern), jvm.pid());
    return GracefulStop.run(jvm::destroy, () -> await(jvm, file, duration));
  }

  /** Refuses a file that could not be recorded to, before any JVM is touched. */
  static void checkCreatable(Path file) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (Files.exists(file)) {
      throw new IOException("cannot record to " + file + ": it exists already; name another");
    } else if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new IOException("cannot record to " + file + ": its folder is missing or read-only");
    }
  }

  private static int await(Process jvm, Path file, @Nullable Duration duration)
      throws InterruptedException {
    boolean timeIsUp = duration != null && !jvm.waitFor(duration.toNanos(), NANOSECONDS);
    if (timeIsUp) {
      jvm.destroy();
    }
    int status = jvm.waitFor();
    if (!Files.exists(file)) {
      System.err.println("tickmark: the JVM ended without writing a recording");
      return timeIsUp || status == 0 ? Main.BAD_INPUT : status;
    }
    Progress.tellWritten(file);
    return timeIsUp ? Main.OK : status;
  }
}

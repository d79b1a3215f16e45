package dev.tickmark.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Takes measurements on one JDK, each in a JVM of its own. */
record Lab(Path jdk, boolean quick) {
  static final Path TARGET = Path.of(System.getProperty("benchmark.target", ""));
  static final String JAR = TARGET.resolve("tickmark.jar").toString();
  static final Path LOG = TARGET.resolve("benchmark/jmh.log");

  /** Lets the clock use FFM, and JNI without a warning. */
  private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

  /** Returns the usual settings for one JMH method, for a suite to adjust and measure. */
  ChainedOptionsBuilder trial(Class<?> benchmark, String method) {
    TimeValue iteration = TimeValue.milliseconds(quick ? 50 : 200);
    return new OptionsBuilder()
        .include(Pattern.quote(benchmark.getName() + "." + method) + "$")
        .jvm(launcher())
        .jvmArgs(NATIVE_ACCESS, "-Xms1g", "-Xmx1g")
        .mode(Mode.AverageTime)
        .timeUnit(NANOSECONDS)
        .forks(quick ? 1 : 3)
        .warmupIterations(quick ? 2 : 4)
        .warmupTime(iteration)
        .measurementIterations(3)
        .measurementTime(iteration)
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true);
  }

  Score measure(ChainedOptionsBuilder trial) {
    try (var log = new PrintStream(new FileOutputStream(LOG.toFile(), true), true, UTF_8)) {
      var format = OutputFormatFactory.createFormatInstance(log, VerboseMode.NORMAL);
      return Score.of(new Runner(trial.build(), format).runSingle());
    } catch (IOException | RunnerException e) {
      throw new IllegalStateException("A benchmark failed; see " + LOG, e);
    }
  }

  /** Returns the cost of one {@code ordered} or {@code unordered} read in a C loop. */
  double floorNanos(String read) {
    return Double.parseDouble(output(List.of(TARGET.resolve("benchmark/floor").toString(), read)));
  }

  int feature() {
    return Integer.parseInt(java(ClockProbe.class, "feature"));
  }

  /** Runs a program against the packaged library, as a user would, and returns what it printed. */
  String java(Class<?> main, String argument) {
    return output(command(main, argument));
  }

  /** Returns the command that does so, which takes further JVM options after its first word. */
  List<String> command(Class<?> main, String argument) {
    String classPath =
        String.join(
            ":",
            TARGET.resolve("benchmark/test-classes").toString(),
            TARGET
                .resolve("tickmark-" + System.getProperty("benchmark.version") + ".jar")
                .toString(),
            TARGET.resolve("lib/*").toString());
    return new ArrayList<>(
        List.of(launcher(), NATIVE_ACCESS, "-cp", classPath, main.getName(), argument));
  }

  /** Returns how long a command of the packaged jar takes in a 256 MB heap. */
  double seconds(String... arguments) {
    var command = new ArrayList<>(List.of(launcher(), "-Xmx256m", "-jar", JAR));
    command.addAll(List.of(arguments));
    long start = System.nanoTime();
    var unusedResult = output(command);
    return (double) (System.nanoTime() - start) / 1e9;
  }

  /** Work that leaves files. */
  interface Job {
    void run(Path folder) throws IOException, InterruptedException;
  }

  static void inFolder(Job job) {
    try {
      Path folder = Files.createTempDirectory("benchmark");
      try {
        job.run(folder);
      } finally {
        deleteFolder(folder);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  static void deleteFolder(Path folder) throws IOException {
    try (var files = Files.list(folder)) {
      files.forEach(file -> file.toFile().delete());
    }
    Files.delete(folder);
  }

  String launcher() {
    return jdk.resolve("bin/java").toString();
  }

  /** Runs a command that must succeed, and returns what it printed. */
  static String output(List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(command + " ended with status " + process.exitValue());
      }
      return output.strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

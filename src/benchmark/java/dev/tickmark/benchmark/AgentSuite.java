package dev.tickmark.benchmark;

import static dev.tickmark.benchmark.Comparison.decimal;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openjdk.jmh.util.ListStatistics;

/** The packaged agent beside JFR's method timing and async-profiler's {@code trace}. */
final class AgentSuite {
  private static final int FIRST_WITH_METHOD_TIMING = 25;
  private static final Path RECORDING = Lab.TARGET.resolve("benchmark/agent.tmk");
  private static final String MAIN = SqlLoad.class.getName() + "::main";

  private AgentSuite() {}

  static void run(Lab lab) {
    calls(lab);
    starts(lab);
    database(lab);
  }

  static void calls(Lab lab) {
    Score bare = call(lab, 0);
    Map<String, Score> scores = new LinkedHashMap<>();
    peers(lab, ProbeBenchmark.TINY).forEach((peer, flag) -> scores.put(peer, call(lab, 0, flag)));
    var first = scores.entrySet().iterator().next();
    String everyCall = ProbeBenchmark.TINY + ",budget=off";
    scores.put("Tickmark, budget=off", call(lab, 0, agent(everyCall)));
    scores.put("Tickmark, counted only", call(lab, 16, agent(everyCall)));
    var table =
        new Comparison(
            "added to a tiny method", first.getKey(), first.getValue().minus(bare).nanos());
    scores.forEach((name, score) -> table.add(name, score.minus(bare)));
    table.print();
  }

  static void starts(Lab lab) {
    Map<String, String> flags = new LinkedHashMap<>();
    flags.put("no agent", "-Dno.agent");
    flags.putAll(peers(lab, MAIN));
    flags.put("Tickmark", agent(MAIN));
    Table table =
        new Table(
            List.of(
                Column.text("a trivial JVM"), Column.figure("best, ms"), Column.figure("median")));
    flags.forEach(
        (name, flag) -> {
          var millis = new ListStatistics();
          for (int i = 0; i < (lab.quick() ? 1 : 9); i++) {
            deleteRecording();
            long start = System.nanoTime();
            load(lab, flag, 0);
            millis.addValue((double) (System.nanoTime() - start) / 1e6);
          }
          table.add(
              List.of(name, decimal(millis.getMin(), 0), decimal(millis.getPercentile(50), 0)));
        });
    System.out.print("\n" + table);
  }

  /**
   * Each window is compared with the same seconds of a JVM that has no agent. Runs differ by more
   * than the agent costs, so the two take turns, and their medians count.
   */
  static void database(Lab lab) {
    int window = lab.quick() ? 1 : 5;
    List<long[]> bare = new ArrayList<>();
    List<long[]> timed = new ArrayList<>();
    for (int turn = 0; turn < (lab.quick() ? 1 : 5); turn++) {
      bare.add(transfers(lab, "-Dno.agent", 5 * window));
      timed.add(transfers(lab, agent("org.h2.*"), 5 * window));
    }
    Table table =
        new Table(
            List.of(
                Column.text("H2, transactions a second"),
                Column.figure("no agent"),
                Column.figure("sd"),
                Column.figure("methods=org.h2.*"),
                Column.figure("sd"),
                Column.figure("change")));
    for (int from = 0; from < 5 * window; from += window) {
      ListStatistics without = rates(bare, from, from + window);
      ListStatistics with = rates(timed, from, from + window);
      table.add(
          List.of(
              "from " + from + " s to " + (from + window) + " s",
              decimal(without.getPercentile(50), 0),
              decimal(without.getStandardDeviation(), 0),
              decimal(with.getPercentile(50), 0),
              decimal(with.getStandardDeviation(), 0),
              decimal(100 * (with.getPercentile(50) / without.getPercentile(50) - 1), 1) + "%"));
    }
    System.out.print("\n" + table);
    System.out.println("Tickmark's own figure for the last of these: " + estimate(lab, window));
  }

  private static ListStatistics rates(List<long[]> runs, int from, int to) {
    var rates = new ListStatistics();
    runs.forEach(run -> rates.addValue(Arrays.stream(run, from, to).average().orElseThrow()));
    return rates;
  }

  /** Returns the flag with which each peer times a method. */
  private static Map<String, String> peers(Lab lab, String method) {
    Map<String, String> flags = new LinkedHashMap<>();
    Path output = Lab.TARGET.resolve("benchmark/peer.jfr");
    if (lab.feature() >= FIRST_WITH_METHOD_TIMING) {
      flags.put("JFR", "-XX:StartFlightRecording:method-timing=" + method + ",filename=" + output);
    }
    // Without a threshold it would also take a stack trace for every call.
    String trace = method.replace("::", ".") + ":1s";
    flags.put(
        "async-profiler",
        "-agentpath:" + asyncProfiler() + "=start,quiet,trace=" + trace + ",file=" + output);
    return flags;
  }

  private static Path asyncProfiler() {
    String platform = System.getProperty("os.arch").equals("amd64") ? "linux-x64" : "linux-arm64";
    Path library = Lab.TARGET.resolve("benchmark/libasyncProfiler.so");
    try (InputStream in =
        ClassLoader.getSystemResourceAsStream(platform + "/libasyncProfiler.so")) {
      Files.copy(in, library, REPLACE_EXISTING);
      return library;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String agent(String methods) {
    deleteRecording();
    return "-javaagent:" + Lab.JAR + "=methods=" + methods + ",output=" + RECORDING;
  }

  private static void deleteRecording() {
    RECORDING.toFile().delete();
  }

  private static Score call(Lab lab, int shift, String... flags) {
    return lab.measure(
        lab.trial(ProbeBenchmark.class, "call").param("shift", "" + shift).jvmArgsAppend(flags));
  }

  private static long[] transfers(Lab lab, String flag, int seconds) {
    return load(lab, flag, seconds).lines().mapToLong(Long::parseLong).toArray();
  }

  private static String load(Lab lab, String flag, int seconds) {
    String classPath = location(SqlLoad.class) + ":" + location(org.h2.Driver.class);
    var command = new ArrayList<>(List.of(lab.launcher(), flag, "-Xms1g", "-Xmx1g"));
    command.addAll(List.of("-cp", classPath, SqlLoad.class.getName(), "" + seconds));
    return Lab.output(command);
  }

  private static String location(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().getPath();
  }

  private static String estimate(Lab lab, int lastSeconds) {
    String report =
        Lab.output(
            List.of(
                lab.launcher(),
                "-jar",
                Lab.JAR,
                "report",
                "--last",
                lastSeconds + "s",
                "" + RECORDING));
    Matcher estimate = Pattern.compile("estimated overhead .*").matcher(report);
    return estimate.find() ? estimate.group() : "unavailable";
  }
}

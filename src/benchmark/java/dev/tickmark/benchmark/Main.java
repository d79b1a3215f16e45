package dev.tickmark.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the chosen suites on each JDK. */
@Command(name = "scripts/benchmark", description = "Measures Tickmark beside its peers.")
public final class Main implements Runnable {
  enum Suite {
    READS(ReadsSuite::run),
    REGIONS(RegionsSuite::run),
    ACCURACY(AccuracySuite::run),
    STARTUP(StartupSuite::run),
    AGENT(AgentSuite::run),
    COUNTERS(CountersSuite::run),
    TRACE(TraceSuite::run),
    API(ApiSuite::run),
    COMMANDS(CommandsSuite::run),
    DISTURBANCE(DisturbanceSuite::run);

    @SuppressWarnings("ImmutableEnumChecker") // References to static methods.
    private final Consumer<Lab> body;

    Suite(Consumer<Lab> body) {
      this.body = body;
    }
  }

  @Parameters(paramLabel = "SUITE", description = "${COMPLETION-CANDIDATES}; all by default.")
  private List<Suite> suites = List.of(Suite.values());

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      split = ":",
      defaultValue = "${sys:benchmark.jdks:-${sys:java.home}}",
      description = "A JDK to measure on; by default 17 and 25.")
  private List<Path> jdks = List.of();

  @Option(names = "--quick", description = "Only shows that everything runs: figures are rough.")
  private boolean quick;

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    var commandLine = new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true);
    System.exit(commandLine.execute(arguments));
  }

  @Override
  public void run() {
    System.out.printf(
        "CPU: %s, %d available%nClocksource: %s%nJMH's own output: %s%n",
        firstLine("/proc/cpuinfo", "model name").replaceFirst(".*: ", ""),
        Runtime.getRuntime().availableProcessors(),
        firstLine("/sys/devices/system/clocksource/clocksource0/current_clocksource", ""),
        Lab.LOG);
    if (quick) {
      System.out.println("This is a quick run. Do not quote its figures.");
    }
    for (Path jdk : jdks) {
      Lab lab = new Lab(jdk, quick);
      System.out.printf("%n== %s%n", lab.java(ClockProbe.class, "describe"));
      suites.forEach(suite -> suite.body.accept(lab));
    }
  }

  private static String firstLine(String file, String prefix) {
    try (var lines = Files.lines(Path.of(file))) {
      return lines.filter(line -> line.startsWith(prefix)).findFirst().orElse("unavailable");
    } catch (IOException e) {
      return "unavailable";
    }
  }
}

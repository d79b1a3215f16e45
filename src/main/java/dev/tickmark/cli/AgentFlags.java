package dev.tickmark.cli;

import dev.tickmark.agent.Key;
import dev.tickmark.agent.OptionText;
import dev.tickmark.text.Quantities;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that {@code top} and {@code record} share. Most are the agent's options. */
final class AgentFlags {
  @Option(
      names = {"-m", "--methods"},
      paramLabel = "SELECTOR",
      description =
          "Methods to time: com.acme.Book, com.acme.Book::match, 'com.acme.*::match*', ::match,"
              + " @com.acme.Timed, or com.acme.Handler+ for its subtypes. Repeat it, or use ';'.")
  private List<String> methods = List.of();

  @Option(names = "--exclude", paramLabel = "SELECTOR", description = "Methods to leave alone.")
  private List<String> exclude = List.of();

  @Option(
      names = "--budget",
      paramLabel = "PERCENT|off",
      description = "The most that probes may cost, or off to time every call. Default: 5%%.")
  private @Nullable String budget;

  @Option(
      names = "--measure",
      paramLabel = "EVENT",
      description =
          "Also measure this for each call: cpu, alloc, page-faults, or any name that"
              + " `tickmark events` lists. Repeat it, or use ';'.")
  private List<String> measures = List.of();

  @Option(
      names = "--slow",
      paramLabel = "DURATION",
      description = "Keep the worst calls of at least this length, such as 1ms, with their causes.")
  private @Nullable String slow;

  @Option(
      names = "--interval",
      paramLabel = "DURATION",
      description = "How often figures are taken. Default: 1s.")
  private @Nullable String interval;

  @Option(names = "--config", paramLabel = "FILE", description = "A properties file of options.")
  private @Nullable String config;

  @Option(
      names = {"-d", "--duration"},
      paramLabel = "DURATION",
      description = "Stop after this long, such as 30s. Default: at Ctrl-C, or when the JVM ends.")
  private @Nullable String duration;

  @Option(names = "--dry-run", description = "List what would be timed, and time nothing.")
  private boolean dryRun;

  /** Returns these flags added to {@code own}, and then whatever the surroundings say. */
  OptionText addTo(OptionText own) {
    methods.forEach(selector -> own.add(Key.METHODS, selector));
    exclude.forEach(selector -> own.add(Key.EXCLUDE, selector));
    measures.forEach(measure -> own.add(Key.MEASURE, measure));
    addIfGiven(own, Key.SLOW, slow);
    addIfGiven(own, Key.BUDGET, budget);
    addIfGiven(own, Key.INTERVAL, interval);
    addIfGiven(own, Key.CONFIG, config);
    return own.withSurroundings();
  }

  static void addIfGiven(OptionText options, Key key, @Nullable String value) {
    if (value != null) {
      options.add(key, value);
    }
  }

  @Nullable Duration duration() {
    Duration length = duration == null ? null : Quantities.duration(duration);
    if (length != null && length.isZero()) {
      throw new IllegalArgumentException("--duration must be longer than " + duration);
    }
    return length;
  }

  boolean isDryRun() {
    return dryRun;
  }
}

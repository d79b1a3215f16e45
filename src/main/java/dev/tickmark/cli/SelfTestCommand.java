package dev.tickmark.cli;

import dev.tickmark.clock.SelfTest;
import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "selftest",
    description = "Tests the timers against the OS clock. Exits with 1 if a check fails.")
final class SelfTestCommand implements Callable<Integer> {
  private static final Duration SLEEP = Duration.ofSeconds(1);

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  private Output.Format format = Output.Format.TEXT;

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException, InterruptedException {
    return report(SelfTest.run(SLEEP));
  }

  int report(SelfTest test) throws IOException {
    if (format == Output.Format.JSON) {
      output.printJson(json(test));
    } else {
      output.print(text(test));
    }
    return test.passed() ? Main.OK : Main.FAILED;
  }

  private static String text(SelfTest test) {
    Table checks =
        new Table(List.of(Column.text("result"), Column.text("check"), Column.text("detail")));
    for (SelfTest.Check check : test.checks()) {
      checks.add(List.of(check.passed() ? "ok" : "FAILED", check.name(), check.detail()));
    }
    return ClockFacts.text(test.clock())
        + String.format(
            Locale.ROOT,
            """
            declared frequency: %s
            resolution: %.1f ns

            cycle counter: slept approximately %d cycles, or %d us
            microsecond timer: slept approximately %d us

            %s
            %s
            """,
            test.declared(),
            test.resolutionNanos(),
            test.sleptCycles(),
            test.sleptMicros(),
            test.timerMicros(),
            checks,
            test.passed()
                ? "PASSED"
                : "FAILED: do not trust these timers here; try -Dtickmark.clock=nanotime");
  }

  private static Map<String, @Nullable Object> json(SelfTest test) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("passed", test.passed());
    json.putAll(ClockFacts.json(test.clock()));
    json.put("declaredFrequency", test.declared());
    json.put("resolutionNanos", test.resolutionNanos());
    json.put("sleptCycles", test.sleptCycles());
    json.put("sleptMicros", test.sleptMicros());
    json.put("timerMicros", test.timerMicros());
    json.put("checks", test.checks().stream().map(SelfTestCommand::json).toList());
    return json;
  }

  private static Map<String, Object> json(SelfTest.Check check) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", check.name());
    json.put("passed", check.passed());
    json.put("detail", check.detail());
    return json;
  }
}

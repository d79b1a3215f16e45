package dev.tickmark.cli;

import dev.tickmark.clock.Binding;
import dev.tickmark.clock.Capability;
import dev.tickmark.clock.ClockInfo;
import dev.tickmark.clock.Cycles;
import dev.tickmark.clock.TimerReport;
import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import dev.tickmark.text.Units;
import java.io.IOException;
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
    name = "clock",
    description = "Lists each timer and binding: flags, frequency, resolution and read cost.")
final class ClockCommand implements Callable<Integer> {
  private static final String LEGEND =
      """
      flags: c cycles supported, C cycles native, u microseconds supported,
             U microseconds native, m monotonic, i invariant
      """;

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  private Output.Format format = Output.Format.TEXT;

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    List<TimerReport> timers = TimerReport.measureAll();
    ClockInfo clock = Cycles.info();
    if (format == Output.Format.JSON) {
      Map<String, @Nullable Object> json = ClockFacts.json(clock);
      json.put("timers", timers.stream().map(ClockCommand::json).toList());
      output.printJson(json);
    } else {
      output.print(ClockFacts.text(clock) + "\n" + text(timers));
    }
    return Main.OK;
  }

  private static String text(List<TimerReport> timers) {
    Table table =
        new Table(
            List.of(
                Column.text("timer"),
                Column.text("binding"),
                Column.text("flags"),
                Column.figure("frequency"),
                Column.figure("advertised"),
                Column.figure("measured"),
                Column.figure("read cost")));
    StringBuilder unavailable = new StringBuilder();
    for (TimerReport timer : timers) {
      if (timer.unavailableReason() != null) {
        unavailable.append(timer.timer() + " through " + timer.binding() + " is unavailable: ");
        unavailable.append(timer.unavailableReason()).append('\n');
        continue;
      }
      table.add(
          List.of(
              timer.timer(),
              timer.binding() == Binding.NONE ? "-" : timer.binding().name(),
              flags(timer),
              timer.frequencyHz() + " Hz",
              nanos(timer.advertisedResolutionNanos()),
              nanos(timer.resolutionNanos()),
              nanos(timer.readNanos())));
    }
    return table + "\n" + LEGEND + "advertised, measured: the timer's resolution\n" + unavailable;
  }

  private static String flags(TimerReport timer) {
    StringBuilder flags = new StringBuilder();
    for (Capability capability : Capability.values()) {
      flags.append(timer.capabilities().contains(capability) ? letter(capability) : '-');
    }
    return flags.toString();
  }

  private static char letter(Capability capability) {
    return switch (capability) {
      case CYCLES_SUPPORTED -> 'c';
      case CYCLES_NATIVE -> 'C';
      case MICROS_SUPPORTED -> 'u';
      case MICROS_NATIVE -> 'U';
      case MONOTONIC -> 'm';
      case INVARIANT -> 'i';
    };
  }

  private static String nanos(@Nullable Double nanos) {
    return nanos == null ? Units.UNAVAILABLE : String.format(Locale.ROOT, "%.1f ns", nanos);
  }

  private static Map<String, @Nullable Object> json(TimerReport timer) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("timer", timer.timer());
    json.put("binding", ClockFacts.word(timer.binding()));
    json.put("unavailableReason", timer.unavailableReason());
    json.put("capabilities", ClockFacts.words(timer.capabilities()));
    json.put("frequencyHz", timer.frequencyHz());
    json.put("advertisedResolutionNanos", timer.advertisedResolutionNanos());
    json.put("resolutionNanos", timer.resolutionNanos());
    json.put("readNanos", timer.readNanos());
    return json;
  }
}

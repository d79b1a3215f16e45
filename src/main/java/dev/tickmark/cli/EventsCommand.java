package dev.tickmark.cli;

import dev.tickmark.counter.Event;
import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import dev.tickmark.text.Units;
import java.io.IOException;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "events", description = "Lists each countable event: available, or why not.")
final class EventsCommand implements Callable<Integer> {
  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "PATH",
      description = "Also list the events that these jars declare. This runs their providers.")
  private @Nullable String classPath;

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  private Output.Format format = Output.Format.TEXT;

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    List<String> problems = classPath == null ? List.of() : declareEvents(classPath);
    List<Event> events = Event.all();
    if (format == Output.Format.JSON) {
      output.printJson(Map.of("events", events.stream().map(EventsCommand::json).toList()));
    } else {
      output.print(text(events));
    }
    problems.forEach(problem -> System.err.println("tickmark: " + Units.printable(problem)));
    return problems.isEmpty() ? Main.OK : Main.FAILED;
  }

  private static List<String> declareEvents(String classPath) throws IOException {
    PrintStream out = System.out;
    System.setOut(System.err); // what a library prints is no part of the list
    try (LibraryLoader loader = new LibraryLoader(classPath)) {
      return loader.declareEvents();
    } finally {
      System.setOut(out);
    }
  }

  /** Many events share a reason, so reasons are footnotes. */
  private static String text(List<Event> events) {
    Table table =
        new Table(
            Stream.of("event", "origin", "mode", "available", "counts").map(Column::text).toList());
    List<String> reasons =
        events.stream().map(Event::unavailableReason).filter(Objects::nonNull).distinct().toList();
    for (Event event : events) {
      String reason = event.unavailableReason();
      String available = reason == null ? "yes" : "no (" + (reasons.indexOf(reason) + 1) + ")";
      table.add(
          List.of(
              event.name(),
              ClockFacts.word(event.origin()),
              ClockFacts.word(event.mode()),
              available,
              event.description()));
    }
    StringBuilder text = new StringBuilder(table.toString()).append('\n');
    for (int i = 0; i < reasons.size(); i++) {
      text.append("(" + (i + 1) + ") " + Units.printable(reasons.get(i)) + "\n");
    }
    return text
        + "Also: raw codes such as r01c2, and a hardware event with :u for user mode alone.\n";
  }

  private static Map<String, @Nullable Object> json(Event event) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("name", event.name());
    json.put("origin", ClockFacts.word(event.origin()));
    json.put("mode", ClockFacts.word(event.mode()));
    json.put("description", event.description());
    json.put("available", event.unavailableReason() == null);
    json.put("unavailableReason", event.unavailableReason());
    return json;
  }
}

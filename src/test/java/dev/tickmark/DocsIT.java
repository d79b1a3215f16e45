package dev.tickmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tickmark.agent.OptionText;
import dev.tickmark.agent.Options;
import dev.tickmark.cli.Commands;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Json;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The manual's examples: its Java is compiled and run, its commands parsed and its links followed.
 */
class DocsIT {
  private static final String IMPORTS =
      """
      import dev.tickmark.clock.*;
      import dev.tickmark.counter.*;
      import dev.tickmark.recording.*;
      import dev.tickmark.region.*;
      import dev.tickmark.trace.*;
      import java.nio.file.*;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.*;
      """;

  @TempDir Path folder;

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of(Path.of("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  /** A line that begins with {@code static} is a field; each block's other lines are a method. */
  @Test
  void theJavaRunsWithoutAWarning() throws IOException {
    StringBuilder program =
        new StringBuilder(
            IMPORTS + "class Docs { public static void main(String[] all) throws Exception {\n");
    StringBuilder classes = new StringBuilder();
    int count = 0;
    for (Path page : pages()) {
      for (String block : matches(page, "(?s)```java\n(.*?)```")) {
        Map<Boolean, String> parts =
            block
                .lines()
                .collect(
                    Collectors.partitioningBy(line -> line.matches("(static|@).*"), joining("\n")));
        program.append("Block").append(++count).append(".run();\n");
        classes.append(
            "static class Block%d {%n%s%nstatic void run() throws Exception {%n%s%n}}%n"
                .formatted(count, parts.get(true), parts.get(false)));
      }
    }
    program
        .append("System.out.println(\"ran\"); }\n static void work() {}\n @interface Bean {}\n")
        .append(classes)
        .append("}");
    Path source =
        Files.writeString(
            folder.resolve("Docs.java"),
            "import dev.tickmark.micrometer.*; import io.micrometer.core.instrument.binder.*;"
                + program);

    Outcome outcome =
        Jvm.launching("-cp", System.getProperty("java.class.path"), source.toString())
            .in(folder)
            .run()
            .succeeded();

    assertThat(count).isGreaterThan(10);
    assertThat(outcome.stdout()).endsWith("ran\n");
    assertThat(outcome.stderr()).doesNotContain("Left out", "No room");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theCommandsAndOptionsExistAndTheLinksLead(Path page) throws IOException {
    for (String command : matches(page, "(?m)^(?:\\$ )?(?:scripts/)?tickmark ([^|#\n]*)")) {
      String[] words =
          Pattern.compile("'[^']*'|\\S+")
              .matcher(command)
              .results()
              .map(word -> word.group().replace("'", ""))
              .toArray(String[]::new);
      assertThat(catchThrowable(() -> Commands.parse(words))).as(command).isNull();
    }
    for (String options : matches(page, "-javaagent:\\S*?\\.jar=([^ '`\n]+)")) {
      assertThat(catchThrowable(() -> Options.of(OptionText.ofArguments(options))))
          .as(options)
          .isNull();
    }
    for (String link : matches(page, "]\\((?!http|#)([^)#]+)")) {
      assertThat(page.resolveSibling(link)).exists();
    }
  }

  @Test
  void theTutorialsFixShowsInItsDiff() throws IOException {
    Jvm service =
        Jvm.launching(
                "-cp",
                Artifacts.locationOf(org.h2.Driver.class).toString(),
                Path.of("src/examples/java/OrderService.java").toAbsolutePath().toString())
            .in(folder);
    String options = "methods=OrderService::customerTotal,interval=100ms,output=";
    service.agent(options + "before.tmk").run("4").succeeded();
    service.agent(options + "after.tmk").run("3", "create index on orders(customer)").succeeded();

    Json diff =
        Json.parse(
            Jvm.commandLine()
                .in(folder)
                .run("diff", "before.tmk", "after.tmk", "--format", "json")
                .succeeded()
                .stdout());

    // The index spares 99.99% of the rows, which no machine's noise can hide.
    Json median = diff.get("regions").named("customerTotal").get("p50");
    assertThat(median.number("newNanos")).isLessThan(median.number("baseNanos"));
  }

  private static List<String> matches(Path page, String pattern) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Files.readString(page))
        .results()
        .map(match -> match.group(1))
        .toList();
  }
}

package dev.tickmark.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.acme.shop.Glutton;
import com.acme.shop.Shop;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Json;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Recordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the agent keeps when its JVM ends, is killed, or runs out of disk or heap. */
class HardshipIT {
  private static final String MATCH = "com.acme.shop.Shop::match(int)";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"return", "exit", "TERM"})
  void anOrderlyEndLosesNoCall(String end) throws IOException {
    try (Child shop = agent(Shop.class, "methods=" + MATCH + ",interval=1h").start()) {
      shop.writeLine("1000");
      shop.awaitLine("done");
      switch (end) {
        case "return" -> shop.closeInput();
        case "exit" -> shop.writeLine(end);
        default -> shop.signal(end);
      }
      assertThat(shop.awaitExit().status())
          .isEqualTo(Map.of("return", 0, "exit", 3, "TERM", 143).get(end));
    }

    assertThat(Recordings.counts(recorded())).containsExactly(entry(MATCH, 1000L));
    assertThat(recorded().isComplete()).isTrue();
  }

  @Test
  void aKilledJvmLeavesItsIntervalsAndTheLossIsNamed() {
    try (Child shop = agent(Shop.class, "methods=" + MATCH + ",interval=20ms").start()) {
      shop.writeLine("1000");
      Recordings.await(
          shop,
          folder.resolve("run.tmk"),
          summary -> Recordings.counts(summary).containsValue(1000L));
    }

    Json report =
        Json.parse(
            Jvm.commandLine()
                .in(folder)
                .run("report", "run.tmk", "--format", "json")
                .succeeded()
                .stdout());
    assertThat(report.get("complete").value()).isEqualTo(false);
    assertThat(report.get("regions").named(MATCH).number("count")).isEqualTo(1000);
    assertThat(report.text("notices")).contains("has no end");
  }

  @Test
  void aFullDiskCostsOneWarningAndLeavesASoundFile() throws IOException {
    try (Child shop =
        agent(Shop.class, "methods=com.acme.shop.Shop,interval=10ms")
            .under("sh", "-c", "ulimit -f 16 && exec \"$@\"", "sh")
            .options("-XX:-UsePerfData", "-Dtickmark.clock=nanotime")
            .start()) {
      shop.await("a warning", () -> shop.stderr().contains("cannot be written"));
      shop.writeLine("1000");
      shop.closeInput();
      Outcome outcome = shop.awaitExit().succeeded();
      assertThat(outcome.stdout()).endsWith("done\n");
      assertThat(outcome.stderr()).containsOnlyOnce("cannot be written");
    }

    assertThat(Recordings.notices(recorded())).contains("has no end").doesNotContain("damaged");
  }

  @Test
  void aHeapThatFillsForAWhileEndsNoThreadOfOursAndReachesNoHandler() throws IOException {
    Outcome outcome =
        agent(Glutton.class, "methods=" + MATCH + ",trace=true,interval=50ms")
            .options("-Xmx32m", "-XX:+UseSerialGC")
            .run()
            .succeeded();

    assertThat(outcome.stdout())
        .contains(
            "tickmark-recorder", "tickmark-tracer", "tickmark-budget", "tickmark-housekeeper");
    assertThat(Recordings.counts(recorded())).containsEntry(MATCH, 1000L);
  }

  private Jvm agent(Class<?> main, String options) {
    return Jvm.withoutLibrary(main).agent(options + ",output=run.tmk").in(folder);
  }

  private Summary recorded() throws IOException {
    return Recordings.read(folder.resolve("run.tmk"));
  }
}

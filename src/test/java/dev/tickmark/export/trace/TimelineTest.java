package dev.tickmark.export.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.tickmark.clock.SimulatedClock;
import dev.tickmark.counter.Counter;
import dev.tickmark.export.Window;
import dev.tickmark.region.Region;
import dev.tickmark.region.Scope;
import dev.tickmark.testing.Paje;
import dev.tickmark.trace.Container;
import dev.tickmark.trace.ContainerType;
import dev.tickmark.trace.Tracing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("try")
class TimelineTest {
  private static final ContainerType ZONE = ContainerType.ROOT.child("ZONE");
  private static final ContainerType HOST = ZONE.child("HOST");
  private static final Region OUTER = Region.named("traced.outer");
  private static final Region INNER = Region.named("traced.inner");

  private final SimulatedClock clock = SimulatedClock.exact(1);
  private final Container zone = Container.ROOT.child(ZONE, "z", clock);
  private final Container host = zone.child(HOST, "h");
  private Traces traces;

  @BeforeEach
  void chooseFolder(@TempDir Path folder) {
    traces = new Traces(folder);
  }

  @Test
  void scopesNestAndWhatOverlapsThemGoesBeside() throws IOException {
    Paje paje =
        traces.paje(
            () -> {
              long token = INNER.start();
              try (Scope outer = OUTER.enter()) {
                try (Scope inner = INNER.enter()) {
                  inner.fail();
                  INNER.stop(token);
                }
              }
            });

    assertThat(paje.states())
        .containsExactlyInAnyOrder("0 traced.outer", "1 traced.inner (failed)", "0 traced.inner");
    assertThat(paje.select("State", 2, 7))
        .contains("THREAD_LANE_1 traced.inner", "THREAD_STATE traced.outer");
    assertThat(paje.select("Container", 2)).containsExactly("0", "HOST", "PROCESS", "THREAD");
  }

  @Test
  void scopesThatCloseInAnyOrderStillGiveASoundFile() throws IOException {
    Random random = new Random(1);
    Paje paje =
        traces.paje(
            () -> {
              List<Scope> open = new ArrayList<>();
              for (int i = 0; i < 2000; i++) {
                open.add(OUTER.enter());
                while (!open.isEmpty() && (i == 1999 || random.nextInt(5) < 3)) {
                  open.remove(random.nextInt(open.size())).close();
                }
              }
            });

    assertThat(paje.states()).hasSize(2000);
  }

  @Test
  void statesOfNoLengthKeepTheirDepth() throws IOException {
    Paje paje =
        traces.paje(
            () -> {
              state("a", () -> state("a.1", () -> {}));
              state(
                  "b",
                  () -> {
                    sleep(1);
                    state("b.1", () -> {});
                  });
              state("c", () -> sleep(1));
            });

    assertThat(paje.states()).containsExactlyInAnyOrder("0 a", "1 a.1", "0 b", "1 b.1", "0 c");
    assertThat(paje.select("Container", 1, 2, 6)).containsExactly("0 0 0", "0 ZONE z", "z HOST h");
  }

  @Test
  void aWrongUseIsLeftOutAndTheRestStands() throws IOException {
    Paje paje =
        traces.paje(
            () -> {
              Container misplaced = Container.ROOT.child(HOST, "misplaced");
              misplaced.push("lost");
              misplaced.pop();
              misplaced.child(HOST.child("CORE"), "lost").event("lost");
              Container.ROOT.event("lost");
              host.pop();
              host.set("load", Double.NaN);
              IntStream.range(0, 1030).forEach(i -> host.push("deep"));
              IntStream.range(0, 1030).forEach(i -> host.pop());
            });

    assertThat(paje.rows().toString()).doesNotContain("lost", "misplaced", "load");
    assertThat(paje.states()).hasSize(1024);
  }

  @Test
  void awkwardNamesStayOneField() throws IOException {
    List<String> names =
        Arrays.asList(
            "say \"hi\"",
            "say 'hi'",
            "two\r\nlines",
            "",
            " ",
            "# no comment",
            "0",
            "\u00fc\u4e16",
            null,
            "x".repeat(5000));
    Paje paje =
        traces.paje(
            () ->
                names.forEach(
                    name -> {
                      Container odd =
                          Container.ROOT.child(ContainerType.ROOT.child(name), name, clock);
                      odd.push(name);
                      odd.set(name, 1);
                      odd.event(name);
                      host.receive(odd.send(name));
                      sleep(1);
                      odd.pop();
                    }));

    String[] shown = {
      "say 'hi'",
      "say 'hi'",
      "two\\u000d\\u000alines",
      "(no name)",
      "(no name)",
      "# no comment",
      "0 ",
      "\u00fc\u4e16",
      "null",
      "x".repeat(2048)
    };
    assertThat(paje.select("State", 7)).containsExactlyInAnyOrder(shown);
    assertThat(paje.select("Event", 4)).containsExactlyInAnyOrder(shown);
    assertThat(paje.select("Link", 6)).containsExactlyInAnyOrder(shown);
    assertThat(paje.select("Variable", 2)).containsExactlyInAnyOrder(shown);
  }

  @Test
  void aKeyMayBeUsedAgainAndALoneEndIsAnEvent() throws IOException {
    Path file =
        traces.record(
            Tracing.ALL,
            () -> {
              host.send("first", 7);
              sleep(1);
              host.send("second", 7);
              host.send("lost", 8);
              zone.receive(7);
              sleep(2);
              zone.receive(7);
              zone.receive(9);
            });

    Paje paje = traces.paje(Window.ALL, file);
    assertThat(paje.select("Link", 2, 5, 6, 7, 8))
        .containsExactly(
            "HOST_ZONE_LINK 1.000000000 first h z", "HOST_ZONE_LINK 2.000000000 second h z");
    assertThat(paje.select("Event", 4))
        .containsExactlyInAnyOrder("lost (never received)", "(received from an unknown sender)");
    assertThat(Traces.notices(file))
        .singleElement()
        .asString()
        .startsWith("2 links have only one end");
  }

  @Test
  void aWindowCutsStatesAndCarriesVariablesIn() throws IOException {
    Path file =
        traces.record(
            Tracing.ALL,
            () -> {
              host.set("load", 1);
              host.add("load", 2);
              state("before", () -> sleep(1));
              state("across", () -> sleep(9));
              state("after", () -> sleep(1));
            });

    Paje paje = traces.paje(new Window(2_000_000_000L, 5_000_000_000L), file);

    assertThat(paje.select("State", 3, 4, 7)).containsExactly("2.000000000 5.000000000 across");
    assertThat(paje.select("Variable", 1, 2, 3, 6)).contains("h load 2.000000000 3.000000000");
  }

  @Test
  void countersAreVariablesWithTheirExactValues() throws IOException {
    Paje paje = traces.paje(() -> Counter.named("traced::big").add(9_007_199_254_740_993L));

    assertThat(paje.select("Variable", 2, 7)).contains("traced::big 9007199254740993");
  }

  @Test
  void aFlightRecorderWritesOnlyWhenAskedOrAtASlowCall() throws IOException {
    Region watched = Region.named("traced.watched").keepSlowCalls(Duration.ofDays(1));
    Runnable call = () -> OUTER.enter().close();

    Path quiet = traces.record(Tracing.RECENT, call);
    Path asked =
        traces.record(
            Tracing.RECENT,
            () -> {
              call.run();
              Tracing.writeRecent();
            });
    Path slow =
        traces.record(
            Tracing.RECENT,
            () -> {
              call.run();
              watched.recordNanos(Duration.ofDays(2).toNanos());
            });

    assertThatIOException()
        .isThrownBy(() -> Traces.notices(quiet))
        .withMessageContaining("no trace");
    assertThat(traces.paje(Window.ALL, asked).states()).containsExactly("0 traced.outer");
    assertThat(traces.paje(Window.ALL, slow).states()).containsExactly("0 traced.outer");
  }

  @Test
  void aSimulationThatOutrunsTheTracerLosesNothing() throws IOException {
    Path file =
        traces.record(
            Tracing.ALL, () -> IntStream.range(0, 100_000).forEach(i -> host.event("tick")));

    assertThat(traces.paje(Window.ALL, file).of("Event")).hasSize(100_000);
  }

  private void state(String name, Runnable body) {
    host.push(name);
    body.run();
    host.pop();
  }

  private void sleep(int seconds) {
    clock.sleep(Duration.ofSeconds(seconds));
  }
}

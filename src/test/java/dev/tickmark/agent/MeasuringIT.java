package dev.tickmark.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import com.acme.slow.Counting;
import com.acme.slow.Planted;
import dev.tickmark.testing.Json;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasuringIT {
  @TempDir Path folder;

  /** On a busy machine any one call may truly have waited for a CPU, so one of five must do. */
  @Test
  void eachPlantedCauseIsNamed() {
    Tools.requireShim();
    record(Jvm.withoutLibrary(Planted.class), "methods=com.acme.slow.Planted,slow=200us");
    Json report = json();
    Map.of(
            "sleeps", "sleep or wait",
            "spins", "computing",
            "collects", "GC pause",
            "entersMonitor", "lock: synchronized",
            "takesLock", "lock: ReentrantLock",
            "touchesPages", "page faults")
        .forEach(
            (method, cause) ->
                assertThat(report.get("regions").named("::" + method).get("slowCalls").items())
                    .as(method)
                    .anySatisfy(call -> assertThat(call.text("cause")).startsWith(cause)));

    Json sleep = report.get("regions").named("::sleeps").get("slowCalls").items().get(0);
    assertThat(sleep.get("thread").value()).isEqualTo("main");
    assertThat(sleep.get("enclosing").value())
        .isEqualTo(
            List.of("com.acme.slow.Planted::main(String[])", "com.acme.slow.Planted::round()"));
    assertThat(sleep.get("stack").value())
        .asInstanceOf(LIST)
        .first()
        .asString()
        .startsWith("com.acme.slow.Planted.sleeps(Planted.java");
    assertThat(report("text"))
        .contains("off-cpu", "GC pause", "within com.acme.slow.Planted::main");
  }

  @Test
  void theApplicationsCountersAreRecordedAndMeasured() {
    Outcome outcome =
        record(
            Jvm.withLibrary(Counting.class),
            "methods=com.acme.slow.Counting::fetch,measure=CPU;db::rows;db::rwos,budget=off");
    Json report = json();
    assertThat(report.get("counters").named("db::rows").get("value").value()).isEqualTo(3000);
    assertThat(report.get("counters").named("db::load").get("value").value()).isEqualTo(0.25);
    assertThat(report.get("counters").named("db::broken").get("value").value()).isNull();
    for (String name : List.of("::fetch", "query")) {
      Json region = report.get("regions").named(name);
      assertThat(region.get("measures").named("db::rows").get("total").value()).isEqualTo(3000);
      assertThat(region.get("cpuNanos").value()).isNotNull();
      assertThat(region.get("allocatedBytes").value()).isNull();
    }
    assertThat(outcome.stderr()).containsOnlyOnce("The measure db::rwos is unavailable");
    assertThat(report("text")).contains("3,000  sum   db::rows", "NumberFormatException");
    assertThat(report("csv")).contains("notices,\"db::rows\"\r\n", ",3000\r\n");
  }

  @Test
  void measuringSurvivesProbesInTheJdkMethodsThatItUses() {
    record(
        Jvm.withoutLibrary(Planted.class),
        "methods=java.nio.*Buffer;java.util.ImmutableCollections*;java.util.Arrays;"
            + "com.acme.slow.Planted::sleeps,measure=cpu;alloc,slow=1ms");
    assertThat(json().get("regions").named("::sleeps").get("measuredCount").value()).isEqualTo(5);
  }

  private Outcome record(Jvm jvm, String options) {
    return jvm.agent(options + ",output=run.tmk").in(folder).run().succeeded();
  }

  private String report(String format) {
    return Jvm.commandLine().in(folder).run("report", "run.tmk", "--format", format).stdout();
  }

  private Json json() {
    return Json.parse(report("json"));
  }
}

package dev.tickmark.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import com.acme.slow.Counting;
import com.acme.slow.Planted;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasuringIT {
  @TempDir Path folder;

  /** On a busy machine any one call may truly have waited for a CPU, so one of five must do. */
  @Test
  void eachPlantedCauseIsNamed() throws IOException {
    Tools.requireShim();
    record(Jvm.withoutLibrary(Planted.class), "methods=com.acme.slow.Planted,slow=200us");
    Map<String, Object> report = json();
    Map.of(
            "sleeps", "sleep or wait",
            "spins", "computing",
            "collects", "GC pause",
            "entersMonitor", "lock: synchronized",
            "takesLock", "lock: ReentrantLock",
            "touchesPages", "page faults")
        .forEach(
            (method, cause) ->
                assertThat(list(named(report, "regions", "::" + method), "slowCalls"))
                    .as(method)
                    .anySatisfy(call -> assertThat((String) call.get("cause")).startsWith(cause)));

    Map<String, Object> sleep = list(named(report, "regions", "::sleeps"), "slowCalls").get(0);
    assertThat(sleep).containsEntry("thread", "main");
    assertThat(sleep.get("enclosing"))
        .isEqualTo(
            List.of("com.acme.slow.Planted::main(String[])", "com.acme.slow.Planted::round()"));
    assertThat(sleep.get("stack"))
        .asInstanceOf(LIST)
        .first()
        .asString()
        .startsWith("com.acme.slow.Planted.sleeps(Planted.java");
    assertThat(report("text"))
        .contains("off-cpu", "GC pause", "within com.acme.slow.Planted::main");
  }

  @Test
  void theApplicationsCountersAreRecordedAndMeasured() throws IOException {
    Outcome outcome =
        record(
            Jvm.withLibrary(Counting.class),
            "methods=com.acme.slow.Counting::fetch,measure=CPU;db::rows;db::rwos,budget=off");
    Map<String, Object> report = json();
    assertThat(named(report, "counters", "db::rows")).containsEntry("value", 3000);
    assertThat(named(report, "counters", "db::load")).containsEntry("value", 0.25);
    assertThat(named(report, "counters", "db::broken")).containsEntry("value", null);
    for (String name : List.of("::fetch", "query")) {
      Map<String, Object> region = named(report, "regions", name);
      assertThat(named(region, "measures", "db::rows")).containsEntry("total", 3000);
      assertThat(region.get("cpuNanos")).isNotNull();
      assertThat(region.get("allocatedBytes")).isNull();
    }
    assertThat(outcome.stderr()).containsOnlyOnce("The measure db::rwos is unavailable");
    assertThat(report("text")).contains("3,000  sum   db::rows", "NumberFormatException");
    assertThat(report("csv")).contains("notices,\"db::rows\"\r\n", ",3000\r\n");
  }

  @Test
  void measuringSurvivesProbesInTheJdkMethodsThatItUses() throws IOException {
    record(
        Jvm.withoutLibrary(Planted.class),
        "methods=java.nio.*Buffer;java.util.ImmutableCollections*;java.util.Arrays;"
            + "com.acme.slow.Planted::sleeps,measure=cpu;alloc,slow=1ms");
    assertThat(named(json(), "regions", "::sleeps")).containsEntry("measuredCount", 5);
  }

  private Outcome record(Jvm jvm, String options) {
    return jvm.agent(options + ",output=run.tmk").in(folder).run().succeeded();
  }

  private String report(String format) {
    return Jvm.commandLine().in(folder).run("report", "run.tmk", "--format", format).stdout();
  }

  private Map<String, Object> json() throws IOException {
    return JSON.std.mapFrom(report("json"));
  }

  private static Map<String, Object> named(Map<String, Object> json, String key, String part) {
    return list(json, key).stream()
        .filter(item -> item.get("name").toString().contains(part))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + part + " in " + json.get(key)));
  }

  @SuppressWarnings("unchecked")
  private static List<Map<String, Object>> list(Map<String, Object> json, String key) {
    return (List<Map<String, Object>>) json.get(key);
  }
}

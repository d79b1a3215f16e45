package dev.tickmark.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.acme.shop.Neighbours;
import com.acme.shop.Plugins;
import com.acme.shop.Shop;
import com.acme.shop.Ways;
import dev.tickmark.recording.format.Removal;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.region.RegionStats;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Machine;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Recordings;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent, loaded as the JVM starts. */
class AgentIT {
  @TempDir Path folder;

  @Test
  void everyWayOutIsCountedOnceAndBehavesAsBefore() throws IOException {
    Summary summary =
        sameAsWithout(Jvm.withoutLibrary(Ways.class), "methods=com.acme.shop.Ways*,budget=off");

    Function<String, String> callsAndErrors =
        method -> {
          RegionStats region = Recordings.region(summary, "com.acme.shop.Ways" + method);
          return region.count() + "/" + region.errors();
        };
    assertThat(
            List.of(
                "::throwsItself()",
                "::calleeThrows()",
                "::catchesItsOwn()",
                "$Base::<init>(boolean)",
                "$Derived::<init>()",
                "$Derived::get()",
                "::later()"))
        .map(callsAndErrors)
        .containsExactly("10/10", "10/10", "10/0", "20/10", "10/0", "10/0", "1/0");
    RegionStats main = Recordings.region(summary, "com.acme.shop.Ways::main(String[])");
    assertThat(main.selfNanos()).isBetween(1L, main.totalNanos() - 1);
  }

  @Test
  void statementsBeforeSuperAndTheNewestClassFilesAreTimed() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Early.java"),
            """
            public class Early {
              Early(int n) {
                if (n < 0) throw new IllegalArgumentException();
                super();
              }

              static void main() {
                new Early(1);
                try { new Early(-1); } catch (IllegalArgumentException e) { IO.println("refused"); }
              }
            }
            """);

    Summary summary =
        sameAsWithout(
            Jvm.launching(source.toString()).home(Machine.jdk25()), "methods=Early::<init>");

    assertThat(Recordings.region(summary, "Early::<init>(int)"))
        .extracting(RegionStats::count, RegionStats::errors)
        .containsExactly(2L, 1L);
  }

  @Test
  void aMisspeltSelectorIsLoudAndADottedNestedClassMatches() throws IOException {
    Outcome outcome =
        agent(Ways.class, "methods=com.acme.shop.Ways::latter;com.acme.shop.Ways.Derived::get")
            .run()
            .succeeded();

    assertThat(outcome.onAnyMachine().stderr().lines())
        .singleElement()
        .asString()
        .contains("latter' has matched nothing. Did you mean com.acme.shop.Ways::later");
    assertThat(Recordings.counts(recorded()))
        .containsExactly(entry("com.acme.shop.Ways$Derived::get()", 10L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "method=a.B",
        "methods=*",
        "methods=a.B,budget=much",
        "methods=a.B,output=missing/run.tmk",
        "config=missing",
        "prometheus=localhost:x"
      })
  void aBadOptionCostsOneLineAndTheApplicationRunsOn(String options) {
    Outcome outcome = Jvm.withoutLibrary(Shop.class).agent(options).in(folder).run().succeeded();

    assertThat(outcome.stdout()).isEqualTo("ready\n");
    assertThat(outcome.onAnyMachine().stderr().lines())
        .singleElement()
        .asString()
        .startsWith("tickmark: ")
        .contains("runs on");
  }

  @Test
  void optionsComeFromPropertiesTheEnvironmentAndAFile() throws IOException {
    Files.writeString(folder.resolve("options"), "output=run.tmk\nmethods=overridden.Class\n");

    Jvm.withoutLibrary(Ways.class)
        .agent("")
        .options("-Dtickmark.config=options")
        .environment("TICKMARK_METHODS", "::later")
        .in(folder)
        .run()
        .succeeded();

    assertThat(Recordings.counts(recorded())).containsOnlyKeys("com.acme.shop.Ways::later()");
  }

  @Test
  void aLoaderThatHidesOursIsTimedAndThenCollected() throws IOException {
    Summary summary =
        sameAsWithout(
            Jvm.withoutLibrary(Plugins.class), "methods=com.acme.shop.Plugins.Plugin::run");

    assertThat(Recordings.counts(summary).values()).containsExactly(1L);
  }

  @Test
  void anApplicationsOwnLibrariesAndLogManagerAreUndisturbed() throws IOException {
    Path[] libraries =
        Stream.of(
                org.slf4j.Logger.class,
                ch.qos.logback.classic.Logger.class,
                ch.qos.logback.core.Appender.class,
                com.sun.jna.Native.class,
                org.objectweb.asm.Type.class)
            .map(Artifacts::locationOf)
            .toArray(Path[]::new);

    Summary summary =
        sameAsWithout(
            Jvm.withoutLibrary(Neighbours.class, libraries),
            "methods=com.acme.shop.Neighbours,measure=cpu;alloc,slow=1ms,trace=true");

    assertThat(summary.regions()).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "org.jacoco.agent, true",
    "org.jacoco.agent, false",
    "opentelemetry-javaagent, true",
    "opentelemetry-javaagent, false"
  })
  void anotherAgentWorksBesideItInEitherOrder(String artifact, boolean oursFirst)
      throws IOException {
    String jar =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> entry.contains(artifact))
            .findFirst()
            .orElseThrow();
    String ours =
        "methods=com.acme.shop.Ways::catchesItsOwn;java.util.concurrent.CompletableFuture::isDone,output=run.tmk";
    Jvm jvm =
        Jvm.withoutLibrary(Ways.class)
            .in(folder)
            .options(
                "-Dotel.traces.exporter=none",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none",
                "-XX:TieredStopAtLevel=1");

    Outcome outcome =
        (oursFirst
                ? jvm.agent(ours).options("-javaagent:" + jar)
                : jvm.options("-javaagent:" + jar).agent(ours))
            .run()
            .succeeded();

    assertThat(Recordings.counts(recorded()))
        .containsEntry("com.acme.shop.Ways::catchesItsOwn()", 10L);
    assertThat(outcome.onAnyMachine().stderr()).doesNotContain("Exception", "tickmark:");
    if (artifact.contains("jacoco")) {
      assertThat(folder.resolve("jacoco.exec"))
          .content(StandardCharsets.ISO_8859_1)
          .contains("com/acme/shop/Ways");
    } else {
      assertThat(outcome.stderr()).contains("opentelemetry-javaagent - version");
    }
  }

  @Test
  void aHotGetterGivesWayAndItsCallerStaysExact() throws IOException {
    long batches;
    try (Child shop =
        agent(
                Shop.class,
                "methods=com.acme.shop.Shop::getter;com.acme.shop.Shop::batch,interval=100ms")
            .start()) {
      shop.writeLine("hot");
      Recordings.await(shop, folder.resolve("run.tmk"), summary -> !summary.removals().isEmpty());
      shop.writeLine("exit");
      batches = Long.parseLong(shop.awaitLine("batches").substring("batches ".length()));
      shop.awaitExit();
    }

    Summary summary = recorded();
    RegionStats getter = Recordings.region(summary, "com.acme.shop.Shop::getter()");
    assertThat(summary.removals()).map(Removal::name).containsExactly(getter.name());
    assertThat(getter.timedCount()).isLessThan(getter.count());
    assertThat(Recordings.region(summary, "com.acme.shop.Shop::batch()"))
        .extracting(RegionStats::count, RegionStats::timedCount)
        .containsOnly(batches);
  }

  @Test
  void h2GivesTheSameAnswersWithEveryMethodTimed() throws IOException {
    Files.writeString(
        folder.resolve("load.sql"),
        """
        create table t(id int primary key, v varchar) as select x, 'v' || mod(x * 7919, 101) from system_range(1, 3000);
        update t set v = upper(v) where mod(id, 3) = 0;
        select v, count(*), sum(id) from t group by v order by 3 desc limit 20;
        """);
    Jvm h2 =
        Jvm.launching(
            "-cp",
            Artifacts.locationOf(org.h2.Driver.class).toString(),
            "org.h2.tools.RunScript",
            "-url",
            "jdbc:h2:mem:",
            "-script",
            "load.sql",
            "-showResults");

    assertThat(sameAsWithout(h2, "methods=org.h2.*,budget=off").regions()).hasSizeGreaterThan(1000);
  }

  @Test
  void javacWritesTheSameClassWithEveryMethodOfItsNamedModuleTimed() throws IOException {
    Files.writeString(
        folder.resolve("A.java"),
        "record A(java.util.List<String> all) { Object f() { return all.stream().map(s -> s + 1); } }");
    Jvm javac = Jvm.launching("-m", "jdk.compiler/com.sun.tools.javac.Main", "A.java").in(folder);
    javac.run("-d", "plain").succeeded();

    javac.agent("methods=com.sun.tools.javac.*,output=run.tmk").run("-d", "timed").succeeded();

    assertThat(folder.resolve("timed/A.class"))
        .hasSameBinaryContentAs(folder.resolve("plain/A.class"));
    assertThat(recorded().regions()).hasSizeGreaterThan(1000);
  }

  private Summary sameAsWithout(Jvm jvm, String options) throws IOException {
    Outcome without = jvm.in(folder).run().succeeded();
    assertThat(jvm.agent(options + ",output=run.tmk").in(folder).run().onAnyMachine())
        .isEqualTo(without);
    return recorded();
  }

  private Jvm agent(Class<?> main, String options) {
    return Jvm.withoutLibrary(main).agent(options + ",output=run.tmk").in(folder);
  }

  private Summary recorded() throws IOException {
    return Recordings.read(folder.resolve("run.tmk"));
  }
}

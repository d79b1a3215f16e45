package dev.tickmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.tickmark.counter.Library;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventsIT {
  private static final String PROVIDERS = "META-INF/services/" + Library.Provider.class.getName();

  @TempDir Path folder;

  /** A provider that prints, declares one event, and then fails. */
  public static final class Faulty implements Library.Provider {
    @Override
    public void declareEvents() {
      System.out.println("chatter");
      Library.named("faulty").counter("\u001b[2Jn");
      throw new IllegalStateException("no database");
    }
  }

  @Test
  void theExampleGivesPapisValues() {
    String classPath =
        Artifacts.libraryWithDependencies().stream()
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    Outcome outcome = Jvm.launching("-cp", classPath, "src/examples/java/EpsilonCount.java").run();
    assertThat(outcome.succeeded().stdout())
        .isEqualTo(
            """
            first draw: -807793282
            work: 14 11 8 13 8 10 12 11 6 8
            work and more work: 14 50 12 46 6 46 10 44
            threshold fired: 22
            magnitudes: MIN 20674 Q1 50122 MED 58388 Q3 101565 MAX 122543
            """);
  }

  @Test
  void aLibrarysEventsAreListedWithoutRunningItsApplication() {
    String[] javac = {
      "-cp",
      Artifacts.libraryJar().toString(),
      "-d",
      folder.toString(),
      "src/examples/java/EpsilonCount.java"
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isZero();
    String classPath = folder + File.pathSeparator + "src/examples/resources";
    assertThat(Jvm.commandLine().run("events", "--class-path", classPath).succeeded().stdout())
        .containsPattern("Lib_With_CC::epsilon_count +library +delta +yes +Draws that fell")
        .containsPattern("Lib_With_CC::magnitudes:MED +library +instant +yes")
        .doesNotContain("first draw");
  }

  @Test
  void faultyProvidersAreNamedAndTheListIsStillWhole() throws IOException {
    Files.createDirectories(folder.resolve(PROVIDERS).getParent());
    Files.write(folder.resolve(PROVIDERS), List.of("no.Such", Faulty.class.getName()));
    Outcome outcome =
        Jvm.commandLine()
            .run("events", "-cp", folder + File.pathSeparator + Artifacts.testClasses());
    assertThat(outcome.status()).isEqualTo(Main.FAILED);
    assertThat(outcome.stderr()).contains("no.Such", "Faulty failed", "no database");
    assertThat(outcome.stdout())
        .contains("task-clock", "faulty::\\u001b[2Jn")
        .doesNotContain("chatter");
  }

  @Test
  void aMissingJarIsBadInput() {
    Outcome outcome = Jvm.commandLine().run("events", "--class-path", "missing.jar");
    assertThat(outcome.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(outcome.stderr()).contains("missing.jar, which does not exist");
  }

  @Test
  void withoutTheShimEachKernelEventButCpuTimeSaysWhyItIsUnavailable() throws IOException {
    Outcome outcome =
        Jvm.commandLine()
            .options("-Dtickmark.library=missing.so")
            .run("events", "--format", "json");
    Map<Object, Object> reasons = new HashMap<>();
    for (Object event : (List<?>) JSON.std.mapFrom(outcome.succeeded().stdout()).get("events")) {
      reasons.put(((Map<?, ?>) event).get("name"), ((Map<?, ?>) event).get("unavailableReason"));
    }
    assertThat(reasons).containsEntry("task-clock", null).containsEntry("alloc", null);
    assertThat(reasons.get("cycles")).asString().contains("missing.so");
    assertThat(reasons.get("context-switches")).asString().contains("missing.so");
  }

  @Test
  void theClockCommandListsTheThreadCpuClock() {
    assertThat(Jvm.commandLine().run("clock").succeeded().stdout())
        .containsPattern("thread CPU time +\\S+ +----m- +1000000000 Hz");
  }
}

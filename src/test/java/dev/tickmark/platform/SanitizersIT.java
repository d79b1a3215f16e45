package dev.tickmark.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.clock.Cycles;
import dev.tickmark.region.Region;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Machine;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Tools;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SanitizersIT {
  @TempDir Path folder;

  @Test
  void theCApiIsCleanUnderAddressAndUndefinedBehaviourSanitizers() {
    String program = folder.resolve("exercise").toString();
    compile(
        "-fsanitize=address,undefined -o "
            + program
            + " "
            + Artifacts.testClasses()
            + "/dev/tickmark/platform/exercise.c");

    assertThat(Tools.run(program)).isEqualTo(new Outcome(0, "exercised\n", ""));
  }

  @Test
  void theJniNativesAreCleanUnderTheSanitizersAndTheJvmsChecks() {
    Machine.requireTrustedCounter();
    String shim = folder.resolve("shim.so").toString();
    compile(
        "-fsanitize=address,undefined -shared -fPIC native/jni.c native/jni_linux.c -o " + shim);
    String runtime = Tools.run("cc", "-print-file-name=libasan.so").succeeded().stdout().strip();

    Outcome outcome =
        Jvm.withLibrary(Natives.class)
            .options(
                "-Xcheck:jni", "--enable-native-access=ALL-UNNAMED", "-Dtickmark.library=" + shim)
            .environment("LD_PRELOAD", runtime)
            .environment("ASAN_OPTIONS", "handle_segv=0:detect_leaks=0") // both are the JVM's own
            .run();

    assertThat(outcome).isEqualTo(new Outcome(0, "100000 false\n", ""));
  }

  private static void compile(String arguments) {
    Tools.requireShim();
    String sources = "native/tickmark.c native/tickmark_posix.c native/tickmark_linux.c";
    Tools.run(
            "sh",
            "-c",
            "cc -std=c11 -g -O1 -fno-sanitize-recover=all -I native " + sources + " " + arguments)
        .succeeded();
  }

  public static final class Natives {
    public static void main(String[] arguments) {

      Region region = Region.named("r").measure("cpu", "page-faults", "page-faults:u");
      IntStream.range(0, 100_000).forEach(i -> region.enter().close());
      Objects.requireNonNull(JniShim.hostName());
      System.out.println(region.stats().count() + " " + Cycles.info().fallbackReason().isPresent());
    }
  }
}

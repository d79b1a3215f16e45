package dev.tickmark.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Machine;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a new JVM chooses to read, and what it says when that is not the counter. */
class SourceIT {
  private final Jvm probe = Jvm.withLibrary(ClockProbe.class);
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"jni, JNI", "JNA, JNA", "ffm, FFM"})
  void aBindingCanBeForced(String setting, String binding) {
    Machine.requireTrustedCounter();
    Jvm jvm = binding.equals("FFM") ? probe.home(Machine.jdk25()) : probe;

    assertThat(
            answer(
                jvm.options("--enable-native-access=ALL-UNNAMED", "-Dtickmark.binding=" + setting)))
        .isEqualTo(binding);
  }

  @Test
  void theFallbackCanBeForcedFromTheEnvironment() {
    assertThat(answer(probe.environment("TICKMARK_CLOCK", "nanotime")))
        .isEqualTo("NONE: tickmark.clock=nanotime asks for it");
  }

  @Test
  void readsMoveToFfmWithoutGoingBackOrAWarning() {
    Machine.requireTrustedCounter();
    Outcome outcome =
        Jvm.withLibrary(AwaitsFfm.class)
            .home(Machine.jdk25())
            .options("--enable-native-access=ALL-UNNAMED")
            .run();

    assertThat(outcome).isEqualTo(new Outcome(0, "", ""));
  }

  @Test
  void theFirstReadLoadsNeitherJnaNorLogging() {
    Machine.requireTrustedCounter();
    assertThat(answer(Jvm.withLibrary(ReadsOnce.class).options("-Xlog:class+load")))
        .contains("dev.tickmark.platform.JniShim")
        .doesNotContain("com.sun.jna.", "java.util.logging.", "org.slf4j.", "SecureRandom");
  }

  @Test
  void aMissingFolderGivesTheFallbackAndOneWarning() {
    Tools.requireShim();
    Path missing = folder.resolve("missing");
    Outcome outcome =
        Machine.withLogging(ClockProbe.class).options("-Dtickmark.tmpdir=" + missing).run();

    assertThat(outcome.succeeded().stdout())
        .startsWith("NONE")
        .contains(missing + " (no such file or folder)", "-Dtickmark.tmpdir=FOLDER");
    assertThat(outcome.stderr().lines().filter(line -> line.contains("dev.tickmark:")))
        .singleElement()
        .asString()
        .startsWith("WARN dev.tickmark: Using System.nanoTime")
        .contains(missing.toString());
  }

  @ParameterizedTest
  @CsvSource({"noexec, noexec", "ro, Read-only file system"})
  void anUnusableMountGivesTheFallbackWithTheFolderAndTheRemedy(String option, String cause) {
    Tools.requireShim();
    String unshare = Tools.require("unshare").toString();
    String mount = "mount -t tmpfs -o " + option + " tmpfs \"$0\"";
    Tools.require(
        Tools.run(unshare, "-rm", "sh", "-c", mount, folder.toString()).status() == 0,
        "leave to mount in a namespace of its own");
    Jvm jvm =
        probe
            .under(
                unshare, "-rm", "sh", "-c", mount + " && \"$@\" && ls -A \"$0\"", folder.toString())
            .environment("LC_ALL", "C")
            .options("-Djava.io.tmpdir=" + folder);

    assertThat(answer(jvm))
        .hasLineCount(1)
        .startsWith("NONE")
        .contains(folder.toString(), cause, "-Dtickmark.tmpdir=FOLDER");
  }

  @Test
  void aLibraryThatIsNoShimGivesTheFallback() throws IOException {
    Path library = Files.createFile(folder.resolve("empty.so"));
    assertThat(answer(probe.options("-XX:-PrintWarnings", "-Dtickmark.library=" + library)))
        .startsWith("NONE: tickmark.library names " + library);
  }

  @Test
  void deniedNativeAccessGivesTheFallback() {
    Tools.requireShim();
    Jvm jvm =
        probe
            .home(Machine.jdk25())
            .options("--illegal-native-access=deny", "-Dtickmark.tmpdir=" + folder);

    assertThat(answer(jvm)).startsWith("NONE").contains("--enable-native-access=ALL-UNNAMED");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aCpuWithoutRdtscpOrAnInvariantCounterRunsEveryRead() {
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "This test is for x86-64");
    Tools.requireShim();
    Jvm jvm =
        Jvm.withLibrary(ReadsTheShim.class)
            .under(Tools.require("qemu-x86_64").toString(), "-cpu", "qemu64")
            .options("-Xint", "-XX:+UseSerialGC");

    assertThat(answer(jvm)).startsWith("NONE").contains("invariant").endsWith("advances: true");
  }

  private static String answer(Jvm jvm) {
    return jvm.run().succeeded().stdout().strip();
  }

  static final class ReadsOnce {
    public static void main(String[] arguments) {
      System.out.println(Cycles.now());
    }
  }

  static final class ReadsTheShim {
    public static void main(String[] arguments) throws InterruptedException {
      ClockProbe.main(arguments);
      long first = Binding.JNI.readUnordered();
      Thread.sleep(1);
      System.out.println("advances: " + (Binding.JNI.read() > first));
    }
  }

  static final class AwaitsFfm {
    public static void main(String[] arguments) {
      long previous = Cycles.now();
      for (boolean moved = false; !moved; ) {
        moved = Cycles.info().binding() == Binding.FFM;
        long now = Cycles.now();
        if (now < previous) {
          throw new AssertionError(now + " came after " + previous);
        }
        previous = now;
      }
    }
  }
}

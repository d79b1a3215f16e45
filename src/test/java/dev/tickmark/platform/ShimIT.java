package dev.tickmark.platform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.clock.ClockProbe;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Machine;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShimIT {
  private static final int LOADERS = 4;

  @TempDir Path folder;
  private Path shim;

  @BeforeEach
  void findShim() {
    Tools.requireShim();
    shim = Artifacts.packaged("classes/" + Tools.shimResource());
  }

  @Test
  void severalJvmsOfSeveralLoadersLoadItAtOnceAndLeaveNoFile() {
    Machine.requireTrustedCounter();
    Jvm jvm = loaders("jni").options("-Djava.io.tmpdir=" + folder);
    try (Child first = jvm.start();
        Child second = jvm.start();
        Child third = loaders("jna").options("-Dtickmark.tmpdir=" + folder).start()) {
      assertThat(first.awaitLine("[")).isEqualTo("[JNI, JNI, JNI, JNI]");
      assertThat(second.awaitLine("[")).isEqualTo("[JNI, JNI, JNI, JNI]");
      assertThat(third.awaitLine("[")).isEqualTo("[JNA, JNA, JNA, JNA]");
      assertThat(folder).as("while they still run").isEmptyDirectory();
    }
  }

  @Test
  void aNamedLibraryNeedsNoTemporaryFolder() {
    Machine.requireTrustedCounter();
    Jvm jvm =
        Jvm.withLibrary(ClockProbe.class)
            .options("-Dtickmark.library=" + shim, "-Dtickmark.tmpdir=" + folder.resolve("none"));

    assertThat(jvm.run().succeeded().stdout()).doesNotContain("NONE");
    assertThat(shim).exists();
  }

  @Test
  void aNamedLibraryServesSeveralLoaders() {
    Machine.requireTrustedCounter();
    Jvm jvm = loaders("jni").options("-Dtickmark.library=" + shim, "-Dtickmark.tmpdir=" + folder);

    assertThat(jvm.run().succeeded().stdout()).startsWith("[JNI, JNI, JNI, JNI]");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void itNeedsNoOtherLibrary() {
    String readelf = Tools.require("readelf").toString();
    assertThat(Tools.run(readelf, "--dynamic", shim.toString()).succeeded().stdout())
        .contains("SYMTAB")
        .doesNotContain("NEEDED");
  }

  @Test
  void itLoadsAndRunsInAMuslProcess() throws IOException {
    String source =
        """
        #include <dlfcn.h>
        #include <stdint.h>
        #include <stdio.h>

        int main(int argc, char **argv) {
          void *shim = dlopen(argv[1], RTLD_NOW);
          if (!shim) return puts(dlerror()), 1;
          int64_t (*micros)(void) = dlsym(shim, "tickmark_micros");
          int64_t (*cycles)(void) = dlsym(shim, "tickmark_cycles");
          printf("%d %d", micros() > 0, cycles() != 0);
        }
        """;
    String host = folder.resolve("host").toString();
    Path file = Files.writeString(folder.resolve("host.c"), source);
    Tools.run(Tools.require("musl-gcc").toString(), "-o", host, file.toString()).succeeded();

    assertThat(Tools.run(host, shim.toString()).succeeded().stdout()).isEqualTo("1 1");
  }

  @Test
  void jnaBindsTheRestOfTheApi() throws ShimException {
    JnaShim.load();
    long before = System.nanoTime() / 1000;
    long micros = JnaShim.micros();

    assertThat(micros).isBetween(before, System.nanoTime() / 1000);
    assertThat(JnaShim.microsResolutionNanos()).isBetween(1000L, 10_000_000L);
    assertThat(JnaShim.abiVersion()).isEqualTo(2);
    assertThat(JnaShim.declaredHz()).isNotNegative();
  }

  private static Jvm loaders(String binding) {
    return Jvm.withLibrary(SeveralLoaders.class).options("-Dtickmark.binding=" + binding);
  }

  static final class SeveralLoaders {
    public static void main(String[] arguments) throws Exception {
      List<Callable<Object>> probes = new ArrayList<>();
      for (int i = 0; i < LOADERS; i++) {
        URLClassLoader loader = Loaders.ofClassPath();
        probes.add(() -> Loaders.call(loader, ClockProbe.class));
      }
      ExecutorService threads = Executors.newFixedThreadPool(LOADERS);
      List<Future<Object>> probed = threads.invokeAll(probes);
      threads.shutdown();
      List<Object> answers = new ArrayList<>();
      for (Future<Object> answer : probed) {
        answers.add(answer.get());
      }
      System.out.println(answers);
      System.in.readAllBytes();
    }
  }
}

package dev.tickmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Ways;
import dev.tickmark.clock.Cycles;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Json;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A release, built from a clone of the project, and used away from it. */
class ReleaseIT {
  private static final String CONSUMER_POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>com.acme</groupId>
        <artifactId>app</artifactId>
        <version>1</version>
        <properties><maven.compiler.release>17</maven.compiler.release></properties>
        <dependencies>
          <dependency>
            <groupId>dev.tickmark</groupId>
            <artifactId>tickmark</artifactId>
            <version>%s</version>
          </dependency>
        </dependencies>
      </project>
      """;

  @TempDir static Path folder;
  private static Path clone;
  private static String sums;

  /** Of the files as they are now, committed or not. */
  @BeforeAll
  static void cloneAndRelease() throws IOException {
    Tools.require("git");
    Tools.require("mvn");
    Files.createDirectory(folder.resolve("origin"));
    shell(Path.of(""), "cp -r pom.xml .mvn native scripts src '" + folder + "/origin'");
    shell(
        folder.resolve("origin"),
        "git init -q && git add . && git -c user.name=t -c user.email=t@localhost commit -qm all");
    shell(folder, "git clone -q file://$PWD/origin clone");
    clone = folder.resolve("clone");
    sums = release(clone);
  }

  @Test
  void itIsTheSameBytesWhereverItIsBuilt() {
    assertThat(release(folder.resolve("origin")))
        .isEqualTo(sums)
        .contains("javadoc.jar", "sources.jar", "tickmark.jar");
  }

  @Test
  void theLibraryHasEveryShimAndStaysUnder400Kb() throws IOException {
    Path library = clone.resolve("target/tickmark-" + Artifacts.version() + ".jar");

    try (ZipFile jar = new ZipFile(library.toFile())) {
      assertThat(
              jar.stream()
                  .map(ZipEntry::getName)
                  .filter(name -> name.matches(".*\\.(so|dylib|dll)")))
          .map(name -> name.substring("dev/tickmark/platform/".length()))
          .containsExactlyInAnyOrder(
              "linux-x86_64/libtickmark.so",
              "linux-aarch64/libtickmark.so",
              "macos-x86_64/libtickmark.dylib",
              "macos-aarch64/libtickmark.dylib",
              "windows-x86_64/tickmark.dll");
    }
    assertThat(Files.size(library)).isLessThan(400_000);
  }

  @Test
  void theJarAloneRunsEveryCommand() throws IOException {
    Path alone = Files.createDirectory(folder.resolve("alone"));
    Files.copy(clone.resolve("target/tickmark.jar"), alone.resolve("tickmark.jar"));
    Jvm tickmark = Jvm.launching("-jar", "tickmark.jar").in(alone);
    List<String> record =
        new ArrayList<>(List.of("record", "--trace", "-m", "::later", "-o", "a", "--"));
    record.addAll(Jvm.withoutLibrary(Ways.class).command());
    tickmark.run(record.toArray(String[]::new)).succeeded();

    Map.of(
            "--version", "tickmark " + Artifacts.version(),
            "selftest", "PASSED",
            "clock", "read cost",
            "events", "task-clock",
            "top", "pid",
            "report a --format html", "uPlot",
            "diff a a", "Ways::later()",
            "export a", "traceEvents",
            "serve --help", "FILE_OR_FOLDER")
        .forEach(
            (command, text) ->
                assertThat(tickmark.run(command.split(" ")).succeeded().stdout()).contains(text));
    tickmark.run("completion", "-o", "completion").succeeded();
    assertThat(
            shell(
                alone,
                "bash -c '. ./completion; COMP_WORDS=(tickmark rep); COMP_CWORD=1; COMP_LINE=\"tickmark rep\"; _complete_tickmark; echo $COMPREPLY'"))
        .isEqualTo("report\n");
  }

  /** It installs under a version of its own, and takes that out of the local repository again. */
  @Test
  void aNewProjectInheritsThreeJarsAndRunsOnEitherPath() throws IOException {
    Path app =
        Files.createDirectories(folder.resolve("app/src/main/java/app"))
            .resolve("../../../..")
            .normalize();
    String version = "0-test-" + ProcessHandle.current().pid();
    Files.writeString(
        app.resolve("installed.xml"),
        Files.readString(clone.resolve("pom.xml"))
            .replaceFirst(Pattern.quote(Artifacts.version()), version));
    Files.writeString(app.resolve("pom.xml"), CONSUMER_POM.formatted(version));
    Files.writeString(
        app.resolve("src/main/java/module-info.java"), "module app { requires dev.tickmark; }");
    Files.writeString(
        app.resolve("src/main/java/app/Main.java"),
        """
        package app;

        public class Main {
          public static void main(String[] arguments) {
            dev.tickmark.region.Region.named("mine").measure("cpu", "alloc").enter().close();
            System.out.print(dev.tickmark.clock.Cycles.info().source() + dev.tickmark.recording.Snapshot.take());
          }
        }
        """);
    String plugin = "mvn -B -q org.apache.maven.plugins:maven-";
    try {
      shell(
          app,
          plugin
              + "install-plugin:3.2.0:install-file -DpomFile=installed.xml -Dfile=../clone/target/tickmark-"
              + Artifacts.version()
              + ".jar");
      shell(
          app,
          plugin
              + "compiler-plugin:3.16.0:compile org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies -Dmdep.stripVersion");
    } finally {
      shell(
          app,
          "rm -rf '"
              + System.getProperty("maven.repository")
              + "/dev/tickmark/tickmark/"
              + version
              + "'");
    }

    assertThat(app.resolve("target/dependency").toFile().list())
        .containsExactlyInAnyOrder("tickmark.jar", "jna.jar", "slf4j-api.jar", "HdrHistogram.jar");
    for (Jvm jvm :
        List.of(
            Jvm.launching("-cp", "target/classes:target/dependency/*", "app.Main"),
            Jvm.launching("-p", "target/classes:target/dependency", "-m", "app/app.Main"))) {
      assertThat(jvm.in(app).run().succeeded().stdout())
          .startsWith(Cycles.info().source())
          .containsPattern("1 +0 .* mine\n")
          .contains("off-cpu", "alloc");
    }
  }

  /** The emulator's counter and clock are its own, so this shows the code to work and no more. */
  @Test
  void anAarch64JvmPassesTheSelfTestAndRunsTheExample() {
    Path root = Tools.fetched("aarch64");
    String qemu = Tools.require("qemu-aarch64").toString();
    Function<Jvm, Jvm> emulated =
        jvm ->
            jvm.home(root.resolve("usr/lib/jvm/java-17-openjdk-arm64"))
                .under(qemu, "-L", root.toString())
                .options("-XX:TieredStopAtLevel=1")
                .in(clone);
    String library = "target/tickmark-" + Artifacts.version() + ".jar:target/lib/*:examples";
    shell(
        clone,
        "javac --release 17 -d examples -cp '"
            + library
            + "' src/examples/java/OrderPipeline.java");

    Json selftest =
        Json.parse(
            emulated
                .apply(Jvm.launching("-jar", "target/tickmark.jar"))
                .run("selftest", "--format", "json")
                .succeeded()
                .stdout());
    Outcome example =
        emulated.apply(Jvm.launching("-cp", library, "OrderPipeline")).run().succeeded();

    assertThat(selftest.text("source")).isEqualTo("cntvct");
    assertThat(example.stdout()).containsPattern("100,000 +100 .* order\n");
  }

  private static String release(Path project) {
    return shell(
        project,
        "ZIG='"
            + Tools.fetched("zig")
            + "/bin/zig' MAVEN_OPTS=-XX:TieredStopAtLevel=1 scripts/release");
  }

  private static String shell(Path in, String command) {
    return Tools.run(
            new ProcessBuilder("sh", "-c", command).directory(in.toAbsolutePath().toFile()))
        .succeeded()
        .stdout();
  }
}

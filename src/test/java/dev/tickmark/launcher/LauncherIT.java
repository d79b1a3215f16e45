package dev.tickmark.launcher;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of {@code tickmark.jar} in which {@link Insider} has taken the agent's place. */
class LauncherIT {
  private static final String AGENT =
      """
      package dev.tickmark.agent;

      public class Agent {
        public static void start(
            String arguments, java.lang.instrument.Instrumentation unused, boolean attached)
            throws Exception {
          dev.tickmark.launcher.Insider.start(arguments, attached);
        }
      }
      """;

  private static final Jvm HOST = Jvm.withoutLibrary(Host.class);

  private static Path jar;

  /** An application that says what it can see, then runs until its input ends. */
  static final class Host {
    public static void main(String[] arguments) throws IOException {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      System.out.println("host's loader: " + loader.getName());
      for (String resource : arguments) {
        System.out.println(resource + " visible: " + (loader.getResource(resource) != null));
      }
      System.in.readAllBytes();
    }
  }

  @BeforeAll
  static void replaceTheAgent(@TempDir Path folder) throws IOException {
    String source = Files.writeString(folder.resolve("Agent.java"), AGENT).toString();
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, "-cp", Artifacts.testClasses().toString(), source))
        .isZero();

    // The name has characters that a URL must escape.
    jar = Files.copy(Artifacts.tickmarkJar(), folder.resolve("tick mark #100%.jar"));
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      Path insider = Artifacts.testClasses().resolve("dev/tickmark/launcher/Insider.class");
      add(insider, zip.getPath("TICKMARK-INF/dev/tickmark/launcher"));
      add(folder.resolve("Agent.class"), zip.getPath("TICKMARK-INF/dev/tickmark/agent"));
    }
  }

  @Test
  void theBundledLibrariesWorkInside() {
    assertThat(output(HOST, "logging", "jna", "resource"))
        .contains("logging: ch.qos.logback.classic.LoggerContext")
        .contains("jna: true", "resource: true");
  }

  @Test
  void theLoaderIsParallelAndKnowsTheVersion() {
    assertThat(output(HOST, "parallel", "version"))
        .contains("parallel: true", "version: " + Artifacts.version());
  }

  @Test
  void theContextLoaderIsOursOnlyWhileTheAgentStarts() {
    assertThat(output(HOST, "context")).contains("context: tickmark", "host's loader: app");
  }

  @Test
  void neitherSideSeesTheOther() {
    Outcome outcome =
        HOST.options(agent("host"))
            .run("org/slf4j/Logger.class", "META-INF/services/org.slf4j.spi.SLF4JServiceProvider");

    assertThat(outcome.succeeded().stdout())
        .contains("host: false", "Logger.class visible: false", "Provider visible: false");
  }

  @Test
  void aModuleOfTheApplicationDoesNotReplaceOurCopy() {
    String slf4j = Artifacts.packaged("lib/slf4j-api.jar").toString();
    Jvm modular = HOST.options("--module-path", slf4j, "--add-modules", "org.slf4j");

    assertThat(output(modular, "slf4j")).contains("slf4j: tickmark");
  }

  @Test
  void everyLoadOfTheAgentSharesOneLoader(@TempDir Path folder) throws Exception {
    Path copy = Files.copy(jar, folder.resolve("copy.jar"));
    try (Child host = HOST.options(agent("starts")).start()) {
      host.awaitLine("starts: 1 at launch");
      host.awaitLine("host's loader");
      VirtualMachine attached = VirtualMachine.attach(Long.toString(host.pid()));
      attached.loadAgent(jar.toString(), "starts");
      attached.loadAgent(copy.toString(), "starts");
      attached.detach();

      assertThat(host.stdout()).contains("starts: 2 by attaching", "starts: 3 by attaching");
    }
  }

  @Test
  void aFailingAgentCostsTheApplicationOneLineOfStandardError() {
    Outcome outcome = HOST.options(agent("nonsense")).run().succeeded();

    assertThat(outcome.stdout()).contains("host's loader: app");
    assertThat(outcome.stderr()).startsWith("tickmark: ").contains("no such question");
    assertThat(outcome.stderr()).hasLineCount(1);
  }

  private static String output(Jvm host, String... questions) {
    for (String question : questions) {
      host = host.options(agent(question));
    }
    return host.run().succeeded().stdout();
  }

  private static String agent(String question) {
    return "-javaagent:" + jar + "=" + question;
  }

  private static void add(Path file, Path folder) throws IOException {
    Path target = Files.createDirectories(folder).resolve(file.getFileName().toString());
    Files.copy(file, target, REPLACE_EXISTING);
  }
}

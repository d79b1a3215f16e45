package dev.tickmark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.acme.shop.Shop;
import dev.tickmark.agent.ControlAddress;
import dev.tickmark.agent.OptionText;
import dev.tickmark.agent.Request;
import dev.tickmark.platform.LinuxProcess;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Paje;
import dev.tickmark.testing.Recordings;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that reach a running JVM. */
class LiveIT {
  private static final String MATCH = "com.acme.shop.Shop::match(int)";

  @TempDir Path folder;

  @Test
  void topListsTheJvmAndThenShowsItsCalls() {
    try (Child shop = start(shop())) {
      assertThat(run("top").succeeded().stdout())
          .containsPattern(shop.pid() + " .* com.acme.shop.Shop");
      try (Child top =
          tickmark()
              .start(
                  "top",
                  "" + shop.pid(),
                  "--methods",
                  "com.acme.shop.*::match*",
                  "--interval",
                  "50ms")) {
        top.awaitLine("Matched 1 method");
        work(shop, 1000);
        assertThat(top.awaitLine("1,000")).endsWith(MATCH);
        top.signal("TERM");
        assertThat(top.awaitExit().succeeded().stdout())
            .contains(", complete")
            .doesNotContain("\033");
      }
    }
  }

  @Test
  void theFirstCallThroughNewProbesIsKeptIfItIsSlow() throws IOException {
    try (Child shop = start(shop())) {
      shop.writeLine("pounce");
      shop.awaitLine("watching");
      try (Child record =
          tickmark()
              .start(
                  "record",
                  "" + shop.pid(),
                  "-m",
                  "com.acme.shop.Shop::pounce;com.acme.shop.Shop::linger",
                  "--slow",
                  "1us",
                  "-o",
                  "run.tmk")) {
        shop.awaitLine("lingering");
        record.await("its start", () -> record.stderr().contains("Recording to"));
        work(shop, 0);
        record.signal("TERM");
        record.awaitExit().succeeded();
      }
    }

    assertThat(Recordings.read(folder.resolve("run.tmk")).regions())
        .singleElement()
        .satisfies(region -> assertThat(region.slowCalls()).hasSize(1));
  }

  @Test
  void aDryRunListsAndATypoSuggests() {
    try (Child shop = start(shop())) {
      assertThat(
              run("top", "" + shop.pid(), "-m", "com.acme.shop.Shop::match", "--dry-run")
                  .succeeded()
                  .stdout())
          .isEqualTo(MATCH + "\n");
      assertRefused(
          run("top", "" + shop.pid(), "-m", "com.acme.shop.Shop::macth"),
          "Did you mean com.acme.shop.Shop::match");
      assertRefused(run("dump", "" + shop.pid()), "trace=recent");
    }
  }

  @Test
  void recordKeepsItsFileWhenItIsStoppedEvenAfterAStall() throws IOException {
    try (Child shop = start(shop());
        Child record =
            tickmark()
                .start(
                    "record",
                    "--trace",
                    "" + shop.pid(),
                    "-m",
                    MATCH,
                    "--budget",
                    "off",
                    "--interval",
                    "10ms",
                    "-o",
                    "run.tmk")) {
      record.await("its start", () -> record.stderr().contains("Recording to"));
      record.signal("STOP");
      for (int i = 0; i < 20; i++) {
        work(shop, 50_000);
      }
      record.signal("CONT");
      record.signal("TERM");
      assertThat(record.awaitExit().succeeded().stderr())
          .contains("1,000,000 calls", "Wrote run.tmk");
    }

    Summary summary = Recordings.read(folder.resolve("run.tmk"));
    assertThat(Recordings.counts(summary)).containsExactly(entry(MATCH, 1_000_000L));
    assertThat(summary.isComplete()).isTrue();
  }

  @Test
  void recordStartsAJvmAndPassesOnItsOutputAndStatus() throws IOException {
    List<String> command = new ArrayList<>(List.of("record", "-m", MATCH, "-o", "run.tmk", "--"));
    command.addAll(shop().command());
    try (Child record = tickmark().start(command.toArray(String[]::new))) {
      work(record, 7);
      record.writeLine("exit");
      assertThat(record.awaitExit())
          .extracting(Outcome::status, Outcome::stdout)
          .containsExactly(3, "ready\ndone\n");
    }

    assertThat(Recordings.counts(Recordings.read(folder.resolve("run.tmk"))))
        .containsExactly(entry(MATCH, 7L));
    assertRefused(run(command.toArray(String[]::new)), "exists already");
  }

  @Test
  void theProbesGoWhenTheCommandIsKilled() {
    Path log = folder.resolve("redefinitions");
    try (Child shop = start(shop().options("-Xlog:redefine+class+load=info:file=" + log))) {
      try (Child top =
          tickmark().start("top", "" + shop.pid(), "-m", MATCH, "--interval", "50ms")) {
        top.awaitLine("Matched 1 method");
      }
      shop.await(
          "the class to be restored",
          () -> Tools.run("cat", log.toString()).stdout().contains("shop.Shop, count=2"));
    }
  }

  @Test
  void aHundredRoundsCountNothingTwiceAndMetaspaceLevelsOff() throws Exception {
    try (Child shop = start(shop())) {
      run("top", "" + shop.pid(), "-m", MATCH, "--dry-run").succeeded();
      long settled = 0;
      for (int round = 1; round <= 100; round++) {
        Summary summary = new Summary();
        try (Link link =
            Link.open(
                shop.pid(),
                OptionText.ofArguments("budget=off,methods=" + MATCH),
                Request.Kind.WATCH)) {
          work(shop, round);
          link.finish();
          for (Interval interval; (interval = link.next()) != null; ) {
            summary.add(interval);
          }
        }
        work(shop, 5);
        assertThat(Recordings.counts(summary)).containsExactly(entry(MATCH, (long) round));

        settled = round == 50 ? metaspace(shop) : settled;
      }
      assertThat(metaspace(shop) - settled).isLessThan(400_000);
    }
  }

  @Test
  void whereAgentsMayNotBeLoadedOneFromTheStartStillAnswersItsOwnerAlone() throws IOException {
    Jvm closed = shop().options("-XX:-EnableDynamicAgentLoading");
    try (Child shop = start(closed)) {
      assertRefused(run("top", "" + shop.pid(), "-m", MATCH), "restart it with -javaagent");
    }
    try (Child shop = start(closed.agent(""))) {
      assertThat(run("top", "" + shop.pid(), "-m", MATCH, "-d", "50ms").succeeded().stdout())
          .contains("Matched 1 method");
      Path socket = ControlAddress.of(LinuxProcess.of(shop.pid()));
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
          .isEqualTo("rwx------");
      shop.closeInput();
      shop.awaitExit().succeeded();
      assertThat(socket.getParent()).doesNotExist();
    }
  }

  @Test
  void aJvmWithItsOwnTemporaryFolderAndNoSightOfTheJarIsReached() throws IOException {
    assumeTrue(
        Tools.run(Tools.require("unshare").toString(), "-m", "true").status() == 0,
        "This test needs to be root");
    Path jar = Files.copy(Artifacts.tickmarkJar(), folder.resolve("tickmark.jar"));
    Path classes = Artifacts.testClasses();
    Jvm contained =
        Jvm.launching("-cp", ".", Shop.class.getName())
            .in(classes)
            .under(
                "unshare",
                "-m",
                "sh",
                "-c",
                "mount -t tmpfs none /mnt && cp -r com /mnt && cd /mnt && mount -t tmpfs none /tmp && exec \"$@\"",
                "sh");
    try (Child shop = start(contained)) {
      Outcome top =
          Jvm.launching("-jar", jar.toString())
              .run("top", "" + shop.pid(), "-m", MATCH, "-d", "50ms");
      assertThat(top.succeeded().stdout()).contains("Matched 1 method");
    }
  }

  @Test
  void anotherUsersJvmIsRefusedWithTheRemedy() throws IOException {
    assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "This test needs to be root");
    Path jar = Files.copy(Artifacts.tickmarkJar(), folder.resolve("tickmark.jar"));
    Tools.run("chmod", "-R", "a+rX", folder.toString()).succeeded();
    Jvm nobody =
        Jvm.launching("-jar", jar.toString())
            .in(folder)
            .under(
                Tools.require("setpriv").toString(),
                "--reuid=65534",
                "--regid=65534",
                "--clear-groups");
    try (Child shop = start(shop())) {
      assertRefused(nobody.run("top", "" + shop.pid(), "-m", MATCH), "run tickmark as that user");
    }
  }

  @Test
  void whatIsNoJvmIsRefusedAndLeftRunning() {
    long ended;
    try (Child sleep = Child.start(new ProcessBuilder("sleep", "600"), Duration.ofMinutes(1))) {
      ended = sleep.pid();
      assertRefused(run("top", "" + ended, "-m", MATCH), "is sleep, not a JVM");
      sleep.signal("CONT");
    }
    assertRefused(run("top", "" + ended, "-m", MATCH), "there is no process");
  }

  @Test
  void aFlightRecorderWritesOnADump() {
    try (Child shop =
        start(shop().agent("methods=" + MATCH + ",trace=recent,interval=20ms,output=run.tmk"))) {
      work(shop, 3);
      run("dump", "" + shop.pid()).succeeded();
      shop.closeInput();
      shop.awaitExit().succeeded();
    }

    run("export", "run.tmk", "--format", "paje", "-o", "trace").succeeded();
    assertThat(Paje.dump(folder.resolve("trace")).states())
        .containsExactly("0 " + MATCH, "0 " + MATCH, "0 " + MATCH);
  }

  private Jvm shop() {
    return Jvm.withoutLibrary(Shop.class).in(folder);
  }

  private static Child start(Jvm jvm) {
    Child shop = jvm.start();
    shop.awaitLine("ready");
    return shop;
  }

  private static void work(Child shop, int calls) {
    shop.writeLine(Integer.toString(calls));
    shop.awaitLine("done");
  }

  private static long metaspace(Child shop) {
    shop.writeLine("metaspace");
    long bytes = Long.parseLong(shop.awaitLine("metaspace").substring("metaspace ".length()));
    shop.awaitLine("done");
    return bytes;
  }

  private Jvm tickmark() {
    return Jvm.commandLine().in(folder);
  }

  private Outcome run(String... arguments) {
    return tickmark().run(arguments);
  }

  private static void assertRefused(Outcome outcome, String cause) {
    assertThat(outcome.stderr()).contains(cause).doesNotContain("\tat ");
    assertThat(outcome.status()).isEqualTo(2);
  }
}

package dev.tickmark.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.export.Window;
import dev.tickmark.export.trace.Timeline;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Recordings;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Does to a recording JVM what production does. */
final class Faults {
  private static final int INTERVAL_MILLIS = 50;

  /** A busy machine may keep the recorder from its CPU for this long. */
  private static final int PATIENCE_MILLIS = 2000;

  private Faults() {}

  static String killAtRandom(Path parent, int kills) throws IOException, InterruptedException {
    Random random = new Random(1);
    long[] lostMillis = new long[kills];
    for (int kill = 0; kill < kills; kill++) {
      Path folder = Files.createDirectory(parent.resolve("kill-" + kill));
      Path file = folder.resolve("run.tmk");
      Instant killed;
      try (Child service =
          Soak.service(folder, "maxsize=256KB,interval=" + INTERVAL_MILLIS + "ms,output=run.tmk")
              .start()) {
        Recordings.await(service, file, summary -> summary.end() != null);
        Thread.sleep(random.nextInt(1000));
        killed = Instant.now();
        ProcessHandle.of(service.pid()).orElseThrow().destroyForcibly();
      }
      Summary summary = Recordings.read(file);
      assertThat(summary.notices())
          .filteredOn(notice -> notice.severity() == Notice.Severity.LOSS)
          .map(Notice::text)
          .isNotEmpty()
          .allMatch(text -> text.matches(".*(has no end|rotation dropped|no whole frame).*"));
      try (Timeline timeline = Timeline.read(List.of(file), Window.ALL)) {
        timeline.writePaje(OutputStream.nullOutputStream(), true);
      }
      lostMillis[kill] = Duration.between(summary.end(), killed).toMillis();
      assertThat(lostMillis[kill]).isLessThan(INTERVAL_MILLIS + PATIENCE_MILLIS);
    }
    Arrays.sort(lostMillis);
    return kills
        + " kills, with an interval of "
        + INTERVAL_MILLIS
        + " ms: every recording opened, and lacked its last "
        + lostMillis[kills / 2]
        + " ms in the median and "
        + lostMillis[kills - 1]
        + " ms at most";
  }

  static String fillTheDisk(Path parent) throws IOException {
    if (Tools.run("unshare", "-rm", "true").status() != 0) {
      return "The full disk was skipped: it needs `unshare -rm` to work";
    }
    Path folder = Files.createDirectories(parent.resolve("full/disk")).getParent();
    String script = "mount -t tmpfs -o size=32m none disk && \"$@\" && cp disk/run.tmk .";
    Map<String, Long> expected;
    try (Child service =
        Soak.service(folder, "interval=50ms,output=disk/run.tmk")
            .under("unshare", "-rm", "sh", "-c", script, "sh")
            .start()) {
      Path disk = Path.of("/proc/" + service.pid() + "/root" + folder.toAbsolutePath(), "disk");
      Recordings.await(service, disk.resolve("run.tmk"), summary -> !summary.regions().isEmpty());
      Tools.run("dd", "if=/dev/zero", "bs=4k", "of=" + disk.resolve("filler"));
      service.await("a warning", () -> service.stderr().contains("No space left"));
      Files.delete(disk.resolve("filler"));
      expected = Soak.rest(service);
      service.closeInput();
      assertThat(service.awaitExit().succeeded().stderr().lines()).hasSize(1);
    }
    Summary summary = Recordings.read(folder.resolve("run.tmk"));
    assertThat(Recordings.counts(summary)).isEqualTo(expected);
    assertThat(summary.isComplete()).isTrue();
    return "A disk that filled and was cleared: one warning, and no call lost";
  }
}

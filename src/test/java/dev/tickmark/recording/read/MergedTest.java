package dev.tickmark.recording.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tickmark.recording.format.Frame;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.Stats;
import dev.tickmark.testing.Recordings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergedTest {
  @TempDir Path folder;

  @Test
  void histogramsAreMergedAndNotPercentiles() throws IOException {
    Header slower = new Header(2, Recordings.START, "b", 2, "", "", "cntvct", 24_000_000, "");
    Path many = write("a.tmk", Recordings.header(1, "a"), Stats.repeated("r", 9950, 1_000_000));
    Path few = write("b.tmk", slower, Stats.repeated("r", 50, 100_000_000));

    RegionStats merged = Recordings.region(Recordings.read(many, few), "r");

    assertThat(merged.count()).isEqualTo(10_000);
    assertThat(merged.percentileNanos(99)).isCloseTo(1_000_000, withinPercentage(1));
    assertThat(merged.percentileNanos(99.9)).isCloseTo(100_000_000, withinPercentage(1));
  }

  @Test
  void aFileThatIsGivenTwiceOrCopiedCountsOnce() throws IOException {
    Path file = tenSeconds();
    Summary summary = Recordings.read(file, file, Files.copy(file, folder.resolve("copy")));

    assertThat(Recordings.counts(summary)).containsExactly(entry("r", 10L));
    assertThat(summary.notices()).isEmpty();
  }

  @Test
  void theLastSecondsAreFoundByTheRunsOwnClock() throws IOException {
    Summary last =
        Merged.readLast(List.of(tenSeconds()), Duration.ofSeconds(3), (run, interval) -> {})
            .summary();

    assertThat(Recordings.region(last, "r").totalNanos()).isEqualTo(8 + 9 + 10);
    assertThat(last.isComplete()).isTrue();
  }

  @Test
  void aFileThatIsCutAnywhereGivesItsWholeFramesAndSaysSo() throws IOException {
    byte[] whole = Files.readAllBytes(tenSeconds());
    long before = 0;
    for (int length = Integer.BYTES; length < whole.length; length++) {
      Summary summary = read(Arrays.copyOf(whole, length));
      long count = Recordings.counts(summary).getOrDefault("r", 0L);
      assertThat(count).isBetween(before, before + 1);
      assertThat(summary.isComplete()).as("cut at %d", length).isFalse();
      before = count;
    }
    assertThat(before).isEqualTo(9);
  }

  @Test
  void aDamagedByteCostsItsFrameAloneAndIsNamed() throws IOException {
    byte[] whole = Files.readAllBytes(tenSeconds());
    for (int at = Frame.HEAD_BYTES; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x41;
      Summary summary = read(damaged);
      assertThat(Recordings.counts(summary).get("r")).as("damage at %d", at).isBetween(9L, 10L);
      assertThat(Recordings.notices(summary)).contains("damaged");
      assertThat(summary.isComplete()).isFalse();
    }
  }

  @Test
  void whatCannotBeReadIsRefusedWithTheCause() throws IOException {
    byte[] whole = Files.readAllBytes(tenSeconds());
    byte[] later = whole.clone();
    later[Frame.VERSION_AT] = 2;
    byte[] absurd = whole.clone();
    ByteBuffer.wrap(absurd).putInt(Frame.LENGTH_AT, -1);

    assertThatIOException().isThrownBy(() -> read(new byte[0])).withMessageContaining("is empty");
    assertThatIOException()
        .isThrownBy(() -> read("FLR\0 and so on".getBytes(UTF_8)))
        .withMessageContaining("not a Tickmark recording");
    assertThatIOException().isThrownBy(() -> read(later)).withMessageContaining("version 2");
    assertThatIOException()
        .isThrownBy(() -> read(absurd))
        .withMessageContaining("claims a length of 4294967295");
    assertThatIOException()
        .isThrownBy(() -> Recordings.read(folder))
        .withMessageContaining("is a folder");
    assertThatIOException()
        .isThrownBy(() -> Recordings.read(folder.resolve("none")))
        .withMessageContaining("no such file");
  }

  @Test
  void twoRecordingsOfOneProcessAtOneTimeAreWarnedOf() throws IOException {
    Header twin = new Header(7, Recordings.START, "a", 1, "", "", "tsc", 1, "");

    Summary summary = Recordings.read(tenSeconds(), write("twin.tmk", twin, Stats.of("r", 1)));

    assertThat(Recordings.notices(summary)).contains("counted twice");
  }

  private Path tenSeconds() throws IOException {
    return Recordings.write(
        folder.resolve("ten.tmk"),
        Recordings.header(1, "a"),
        Recordings.seconds(10, second -> List.of(Stats.of("r", second))));
  }

  private Path write(String name, Header header, RegionStats region) throws IOException {
    return Recordings.write(folder.resolve(name), header, List.of(Recordings.second(1, region)));
  }

  private Summary read(byte[] bytes) throws IOException {
    return Recordings.read(Files.write(folder.resolve("changed"), bytes));
  }
}

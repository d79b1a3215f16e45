package dev.tickmark.recording.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Removal;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.read.Tail;
import dev.tickmark.region.Stats;
import dev.tickmark.testing.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RotatingFileTest {
  private static final long CAP = RotatingFile.LEAST_MAX_BYTES;
  private static final Header HEADER = Recordings.header(7, "a");

  @TempDir Path folder;

  @Test
  void rotationLosesNothingBelowTheCap() throws IOException {
    Summary summary = Recordings.read(record(300));

    assertThat(folder.resolve("run-7.tmk.2")).exists();
    assertThat(Recordings.counts(summary)).containsEntry("r", 300L);
    assertThat(summary.isComplete()).isTrue();
  }

  @Test
  void atTheCapTheOldestGoesAndThatIsSaidButRemovalsStay() throws IOException {
    Summary summary = Recordings.read(record(5000));

    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.mapToLong(file -> file.toFile().length()).sum()).isBetween(CAP * 3 / 4, CAP);
    }
    assertThat(Recordings.region(summary, "r").maxNanos()).isEqualTo(5000);
    assertThat(Recordings.notices(summary)).contains("rotation dropped the earlier parts");
    assertThat(summary.removals()).map(Removal::name).containsExactly("hot");
    assertThat(summary.isComplete()).isFalse();
  }

  @Test
  void aDeathInTheMiddleOfARotationLeavesThePartsReadable() throws IOException {
    Path file = record(300);
    Files.move(file, folder.resolve("run-7.tmk.99"));

    assertThat(Recordings.counts(Recordings.read(file))).containsEntry("r", 300L);
    assertThat(Recordings.counts(Recordings.read(Files.createFile(file)))).containsEntry("r", 300L);
  }

  @Test
  void noFileIsEverOverwritten() throws IOException {
    Path part = Files.writeString(folder.resolve("run-7.tmk.1"), "precious");
    Path file = record(300);
    byte[] before = Files.readAllBytes(file);

    assertThatIOException()
        .isThrownBy(() -> RotatingFile.create(file, HEADER, CAP))
        .withMessageContaining("exists already");
    try (RotatingFile other = RotatingFile.createUnderFreeName(file, HEADER, CAP)) {
      assertThat(other.path()).hasFileName("run-7-2.tmk");
    }
    assertThat(file).hasBinaryContent(before);
    assertThat(part).hasContent("precious");
  }

  @Test
  void onlyTheOwnerCanReadIt() throws IOException {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(record(1))))
        .isEqualTo("rw-------");
  }

  @Test
  void aTailSeesEachIntervalOnceAsTheFileGrowsAndRotates() throws IOException {
    Path file = folder.resolve("run.tmk");
    Files.writeString(folder.resolve("notes.txt"), "a file of another kind, and long enough");
    for (Path place : List.of(folder, file)) {
      Tail tail = new Tail(List.of(place));
      List<Long> seen = new ArrayList<>();
      Files.deleteIfExists(file);
      try (RotatingFile sink =
          RotatingFile.create(file, Recordings.header(place.hashCode(), "a"), CAP)) {
        for (int second = 1; second <= 2000; second++) {
          sink.write(Recordings.second(second, Stats.of("r", second)), false);
          if (second % 125 == 0) {
            assertThat(
                    tail.read(
                        (run, interval) ->
                            interval.regions().forEach(region -> seen.add(region.maxNanos()))))
                .isEmpty();
          }
        }
      }
      assertThat(seen).hasSize(2000).doesNotHaveDuplicates();
    }
  }

  @Test
  void aTailWaitsForTheRestOfAFrame() throws IOException {
    byte[] whole = Files.readAllBytes(record(3));
    Path growing = folder.resolve("growing");
    Tail tail = new Tail(List.of(growing));
    Summary summary = new Summary();

    for (int length = 0; length <= whole.length; length++) {
      Files.write(growing, Arrays.copyOf(whole, length));
      assertThat(tail.read((run, interval) -> summary.add(interval))).isEmpty();
    }

    assertThat(Recordings.counts(summary)).containsEntry("r", 3L);
  }

  private Path record(int seconds) throws IOException {
    try (RotatingFile sink = RotatingFile.create(folder.resolve("run-%p.tmk"), HEADER, CAP)) {
      for (int second = 1; second <= seconds; second++) {
        List<Removal> removals =
            second == 1 ? List.of(new Removal("hot", Recordings.START)) : List.of();
        sink.write(
            Recordings.second(second, Stats.of("r", second)).with(0, removals, List.of()),
            second == seconds);
      }
      return sink.path();
    }
  }

  @Test
  void aFileThatIsDeletedBeginsAgainAndATraceKeepsToTheCap() throws IOException {
    Path file = folder.resolve("run.tmk");
    try (RotatingFile sink = RotatingFile.create(file, HEADER, CAP)) {
      sink.write(Recordings.second(1, Stats.of("r", 1)), false);
      Files.delete(file);
      sink.write(
          Recordings.second(2, Stats.of("r", 2)).withTrace(List.of(new byte[1 << 20])), true);
    }

    Summary summary = Recordings.read(file);
    assertThat(Files.size(file)).isLessThan(CAP);
    assertThat(Recordings.region(summary, "r").totalNanos()).isEqualTo(2);
    assertThat(Recordings.notices(summary)).contains("lacks 1 interval", "maxsize is too small");
  }
}

package dev.tickmark.export.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.tickmark.export.Window;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.testing.Paje;
import dev.tickmark.testing.Recordings;
import dev.tickmark.trace.buffer.Chunk;
import dev.tickmark.trace.buffer.TraceEvent;
import dev.tickmark.trace.buffer.Varints;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlignmentTest {
  private static final long SECOND = 1_000_000_000;
  private static final long EPOCH = 1_800_000_000 * SECOND;

  @TempDir Path folder;

  @Test
  void offsetAndDriftAreCorrected() {
    WallClock clock = new WallClock("a");
    long fastHz = 3_000_900_000L;
    for (long second = 100; second >= 0; second--) {
      clock.anchor(777 + second * fastHz, EPOCH + second * SECOND, 3 * SECOND);
    }

    assertThat(clock.fit()).isFalse();
    for (long halves : new long[] {-10, 0, 1, 101, 200, 400}) {
      assertThat(clock.toNanos(777 + halves * fastHz / 2))
          .isCloseTo(EPOCH + halves * SECOND / 2, within(1L));
    }
  }

  @Test
  void aWallClockThatIsSetBackChangesNoDuration() {
    WallClock clock = new WallClock("a");
    for (long second = 0; second < 10; second++) {
      clock.anchor(second * SECOND, EPOCH + (second < 5 ? second : second - 3600) * SECOND, SECOND);
    }

    assertThat(clock.fit()).isTrue();
    assertThat(clock.toNanos(9 * SECOND) - clock.toNanos(0)).isEqualTo(9 * SECOND);
  }

  @Test
  void shiftsPassAlongAChainOfHostsAndAreTheLeastThatWillDo() {
    HostShifts shifts = new HostShifts();
    shifts.message("b", "c", -5);
    shifts.message("a", "b", -100);
    shifts.message("a", "b", -70);
    shifts.message("b", "a", 130);
    shifts.message("c", "d", 500);

    assertThat(shifts.solve()).containsOnly(entry("b", 100L), entry("c", 105L));
  }

  /** The second host's wall clock is 30 ms behind, and its counter is 200 ppm fast. */
  @Test
  void twoHostsShareATimelineOnWhichNoMessageArrivesEarly() throws IOException {
    Path sender = recording(1, "a", 0, 2 * SECOND, TraceEvent.SEND, second -> 0);
    Path receiver =
        recording(
            2, "b", -30_000_000, 3_000_600_000L, TraceEvent.RECEIVE, second -> 1_000_000 * second);

    Paje paje = new Traces(folder).paje(Window.ALL, sender, receiver);

    assertThat(paje.select("Link", 3, 5))
        .containsExactly(
            "0.000000000 0.000000000", "1.000000000 0.001000000", "2.000000000 0.002000000");
    assertThat(Traces.notices(sender, receiver))
        .singleElement()
        .asString()
        .startsWith("Moved b 29.0 ms later");
  }

  @Test
  void theSorterAgreesWithAStableSortInMemory() throws IOException {
    Random random = new Random(1);
    List<Mark> marks =
        IntStream.range(0, 5000)
            .mapToObj(i -> new Mark(1, i, -i, random.nextInt(300), 4, 5, random.nextLong()))
            .toList();
    Comparator<Mark> byTime = Comparator.comparingLong(Mark::time);
    List<Mark> sorted = new ArrayList<>();

    try (Sorter sorter = new Sorter(byTime, 700)) {
      for (Mark mark : marks) {
        sorter.add(mark);
      }
      sorter.forEach(sorted::add);
    }

    assertThat(sorted).isEqualTo(marks.stream().sorted(byTime).toList());
  }

  /** Writes a link's end in each of three seconds, so long after the second's half. */
  private Path recording(
      long runId, String host, long wallError, long hz, int kind, LongUnaryOperator delay)
      throws IOException {
    List<Interval> intervals = new ArrayList<>();
    for (int second = 1; second <= 3; second++) {
      ByteBuffer batch = ByteBuffer.allocate(200).put((byte) 1).putLong(hz / SECOND * SECOND);
      batch.putLong(second * hz).putLong(EPOCH + second * SECOND + wallError);
      long ticks = second * hz - hz / 2 + delay.applyAsLong(second) * hz / SECOND;
      // No drops, no regions; then one event, of a new thread with no type and no name.
      for (long number :
          new long[] {0, 0, Chunk.BEGIN, kind, 1, 0, 0, 0, 1, 1, 0, 1, 2 * ticks, 0, 0, second}) {
        Varints.put(batch, number);
      }
      intervals.add(
          Recordings.second(second)
              .withTrace(List.of(Arrays.copyOf(batch.array(), batch.position()))));
    }
    return Recordings.write(folder.resolve(host), Recordings.header(runId, host), intervals);
  }
}

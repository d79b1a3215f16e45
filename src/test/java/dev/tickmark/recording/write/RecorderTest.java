package dev.tickmark.recording.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.recording.Recording;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.region.Region;
import dev.tickmark.region.Stats;
import dev.tickmark.testing.Recordings;
import dev.tickmark.trace.Container;
import dev.tickmark.trace.Tracing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
  private final Summary written = new Summary();
  private final AtomicInteger seconds = new AtomicInteger();

  @TempDir Path folder;

  @Test
  void whatASinkRefusesIsMadeUpLater() {
    List<IOException> failures = new ArrayList<>();
    Delivery delivery =
        new Delivery(this::nextSecond, sink(() -> seconds.get() < 4), failures::add);

    for (int i = 1; i <= 5; i++) {
      assertThat(delivery.deliver(i == 5)).isTrue();
    }

    assertThat(Recordings.counts(written)).containsEntry("r", 5L);
    assertThat(Recordings.notices(written)).contains("No space", "made up");
    assertThat(written.isComplete()).isTrue();
    assertThat(failures).hasSize(1);
  }

  @Test
  void aTraceThatCannotBeWrittenIsBoundedAndItsLossIsSaid() {
    Interval waiting = nextSecond();
    for (int i = 0; i < 30; i++) {
      waiting = waiting.plus(nextSecond().withTrace(List.of(new byte[1 << 20])));
    }

    assertThat(waiting.trace()).hasSize(9);
    assertThat(waiting.notices()).containsExactly(Interval.TRACE_CUT);
    assertThat(waiting.regions().get(0).count()).isEqualTo(31);
  }

  @Test
  void aSinkThatNeverReturnsHoldsUpNeitherCallsNorClosing() {
    Semaphore stalled = new Semaphore(0);
    Semaphore released = new Semaphore(0);
    BooleanSupplier stall =
        () -> {
          stalled.release();
          released.acquireUninterruptibly();
          return false;
        };
    Region region = Region.named("RecorderTest.stalled");
    try (Recorder recorder =
        Recorder.start(Intervals.fromNow(Tracing.OFF), sink(stall), Duration.ofDays(1), null)) {
      recorder.flush();
      stalled.acquireUninterruptibly();
      region.recordNanos(1);
      assertThat(region.stats().count()).isOne();
    } finally {
      released.release(10);
    }
  }

  @Test
  void aRecordingFromCodeHoldsTheCallsBetweenItsStartAndItsEnd() throws IOException {
    Region region = Region.named("RecorderTest.between");
    region.recordNanos(1);
    Path file;
    try (Recording recording = Recording.start(folder.resolve("%p.tmk"))) {
      file = recording.path();
      region.recordNanos(20);
      region.recordNanos(300);
    }
    region.recordNanos(4000);

    Summary summary = Recordings.read(file);
    assertThat(file).hasFileName(ProcessHandle.current().pid() + ".tmk");
    assertThat(Recordings.region(summary, region.name()).totalNanos()).isEqualTo(320);
    assertThat(summary.isComplete()).isTrue();
  }

  private Interval nextSecond() {
    return Recordings.second(seconds.incrementAndGet(), Stats.of("r", 1));
  }

  private Sink sink(BooleanSupplier refuses) {
    return new Sink() {
      @Override
      public void write(Interval interval, boolean last) throws IOException {
        if (refuses.getAsBoolean()) {
          throw new IOException("No space left on device");
        }
        written.add(interval);
      }

      @Override
      public boolean canResume() {
        return true;
      }

      @Override
      public void close() {}
    };
  }

  @Test
  void anEventAfterTheEndIsStillWritten() {
    try (Intervals source = Intervals.fromNow(Tracing.ALL)) {
      AtomicInteger writes = new AtomicInteger();
      Delivery delivery =
          new Delivery(
              () -> Recordings.second(1).withTrace(source.get().trace()),
              sink(() -> writes.incrementAndGet() < 0),
              null);
      delivery.deliver(true);
      delivery.deliver(true);
      assertThat(writes).hasValue(1);

      Container.currentThread().event("late");
      delivery.deliver(true);

      assertThat(writes).hasValue(2);
    }
  }
}

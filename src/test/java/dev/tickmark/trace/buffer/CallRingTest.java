package dev.tickmark.trace.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CallRingTest {
  @Test
  void aRingThatIsNeverDrainedGrowsToItsLimitThenCountsWhatItDrops() {
    try (Backlog backlog = Backlog.open(false)) {
      CallRing ring = Tracer.running().newRing();
      for (int i = 0; i < 300_000; i++) {
        ring.add(i, i + 1, 0);
      }

      assertThat(backlog.take(id -> "r").dropped()).isEqualTo(300_000 - (1 << 18));
      ring.add(0, 1, 0);
      assertThat(backlog.take(id -> "r").dropped()).isZero();
    }
    assertThat(Tracer.running()).isNull();
  }

  @Test
  void aReaderBesideTheWriterSeesEachCallOnceAndInOrder() throws InterruptedException {
    int calls = 2_000_000;
    AtomicReference<CallRing> shared = new AtomicReference<>();
    Thread writer =
        new Thread(
            () -> {
              CallRing ring = new CallRing(null);
              shared.set(ring);
              IntStream.range(0, calls).forEach(i -> ring.add(i, i + i % 1000, i % 1000));
            });
    writer.start();
    long seen = 0;
    long last = -1;
    for (boolean more = true; more; ) {
      more = writer.isAlive();
      Chunk.Builder builder = new Chunk.Builder();
      Optional.ofNullable(shared.get()).ifPresent(ring -> ring.drainTo(builder));
      Chunk chunk = builder.finish();
      if (chunk != null) {
        seen += chunk.events + chunk.dropped;
        last = checkCalls(chunk, last);
      }
    }
    writer.join();
    shared.get().release();

    assertThat(seen).isEqualTo(calls);
  }

  /** Returns the last call's start. The calls are the chunk's last numbers, three to each. */
  private static long checkCalls(Chunk chunk, long last) {
    LongStream.Builder all = LongStream.builder();
    for (ByteBuffer in = ByteBuffer.wrap(chunk.bytes); in.hasRemaining(); ) {
      all.add(Varints.get(in));
    }
    long[] numbers = all.build().toArray();
    long start = 0;
    for (int at = numbers.length - 3 * (int) chunk.events; at < numbers.length; at += 3) {
      start += numbers[at] / 2;
      if (start <= last || numbers[at + 1] != start % 1000 || numbers[at + 2] != start % 1000) {
        throw new AssertionError("a torn or repeated call at " + start);
      }
      last = start;
    }
    return last;
  }
}

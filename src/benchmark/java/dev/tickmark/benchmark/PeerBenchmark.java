package dev.tickmark.benchmark;

import static dev.tickmark.benchmark.RegionBenchmark.MANY;

import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What {@link RegionBenchmark} does, with {@code System.nanoTime} and a peer. A system property
 * names the peer, so that its histogram can be a constant to the JIT compiler, as a region is.
 */
@State(Scope.Thread)
public class PeerBenchmark {
  private static final Peer PEER = Peer.valueOf(System.getProperty("peer"));
  private static final LongConsumer FIRST = PEER.histogram("first");

  private int turn;

  @Benchmark
  public void one() {
    long start = System.nanoTime();
    FIRST.accept(System.nanoTime() - start);
  }

  @Benchmark
  public void many() {
    turn = turn == MANY - 1 ? 0 : turn + 1;
    LongConsumer histogram = Many.ALL[turn];
    long start = System.nanoTime();
    histogram.accept(System.nanoTime() - start);
  }

  private static final class Many {
    static final LongConsumer[] ALL =
        IntStream.range(0, MANY)
            .mapToObj(i -> PEER.histogram("region" + i))
            .toArray(LongConsumer[]::new);

    // Some histograms grow to fit their values, too slowly for the warm-up to finish a thousand.
    static {
      for (LongConsumer histogram : ALL) {
        for (long nanos = 10; nanos <= 100_000_000; nanos *= 10) {
          histogram.accept(nanos);
        }
      }
    }
  }
}

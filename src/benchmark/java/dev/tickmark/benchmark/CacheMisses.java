package dev.tickmark.benchmark;

import dev.tickmark.clock.Cycles;
import dev.tickmark.region.Region;
import dev.tickmark.region.Scope;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * Times four dependent cache misses in bulk, inside a region and just before one, for {@link
 * AccuracySuite}. It prints a line for each way of timing: its name, then in nanoseconds the misses
 * in bulk, an empty region, a region after the misses and a region around them.
 */
@SuppressWarnings("try")
public final class CacheMisses {
  /** The way of timing that shows what goes wrong without ordering. */
  static final String CONTROL = "unordered reads (control)";

  private static final int SLOTS = 1 << 26;
  private static final int CALLS = 100_000;

  private final int[] next = new int[SLOTS];
  private int cursor;
  private int trials;

  /** Links the slots in one random cycle, by Sattolo's shuffle. */
  private CacheMisses() {
    var random = new SplittableRandom(1);
    for (int i = 1; i < SLOTS; i++) {
      int other = random.nextInt(i);
      next[i] = next[other];
      next[other] = i;
    }
  }

  /** Takes the number of rounds, and prints the last; the earlier ones warm up. */
  public static void main(String[] arguments) {
    var misses = new CacheMisses();
    String lines = "";
    for (int round = Integer.parseInt(arguments[0]); round > 0; round--) {
      lines =
          misses.line("start/stop", region -> region.stop(region.start()), misses::token)
              + misses.line("enter/close", region -> region.enter().close(), misses::scope)
              + misses.line(CONTROL, CacheMisses::emptyUnordered, misses::unordered);
    }
    System.out.print(lines);
  }

  private String line(String name, Consumer<Region> empty, Consumer<Region> around) {
    long start = System.nanoTime();
    for (int i = 0; i < CALLS; i++) {
      miss();
    }
    long bulk = (System.nanoTime() - start) / CALLS;
    Consumer<Region> after =
        region -> {
          miss();
          empty.accept(region);
        };
    return name
        + ","
        + bulk
        + ","
        + median(empty)
        + ","
        + median(after)
        + ","
        + median(around)
        + "\n";
  }

  private long median(Consumer<Region> call) {
    Region region = Region.named("trial " + trials++);
    for (int i = 0; i < CALLS; i++) {
      Cycles.now(); // waits for the previous call's misses
      call.accept(region);
    }
    return region.stats().percentileNanos(50);
  }

  private void miss() {
    cursor = next[next[next[next[cursor]]]];
  }

  private void token(Region region) {
    long token = region.start();
    miss();
    region.stop(token);
  }

  private void scope(Region region) {
    try (Scope scope = region.enter()) {
      miss();
    }
  }

  private void unordered(Region region) {
    long start = Cycles.nowUnordered();
    miss();
    region.recordNanos(Cycles.toNanos(Cycles.nowUnordered() - start));
  }

  private static void emptyUnordered(Region region) {
    long start = Cycles.nowUnordered();
    region.recordNanos(Cycles.toNanos(Cycles.nowUnordered() - start));
  }
}

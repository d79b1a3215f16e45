package dev.tickmark.region;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Machine;
import dev.tickmark.testing.Outcome;
import java.io.IOException;
import java.io.StringReader;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** Each of these fills a limit that is the whole JVM's, so each has a JVM to itself. */
class MemoryIT {
  private static final long MEGABYTE = 1 << 20;

  @Test
  void aMillionNamesKeepTheirCountInBoundedMemoryWithOneWarning() throws IOException {
    Outcome outcome = Machine.withLogging(ManyNames.class).options("-Xmx128m").run();

    assertThat(figure(outcome, "count")).isEqualTo(1_000_000);
    assertThat(figure(outcome, "overflow")).isEqualTo(1_000_000 - (figure(outcome, "rows") - 1));
    assertThat(figure(outcome, "heap")).isLessThan(40 * MEGABYTE); // the cap is 32 here
    assertThat(
            outcome.onAnyMachine().stderr().lines().filter(line -> line.contains("dev.tickmark:")))
        .singleElement()
        .asString()
        .contains("No room for more regions", "(other regions)");
  }

  @Test
  void aMillionVirtualThreadsAreCountedExactlyInASmallHeap() throws IOException {
    Outcome outcome =
        Jvm.withLibrary(ManyVirtualThreads.class).home(Machine.jdk25()).options("-Xmx128m").run();

    assertThat(figure(outcome, "count")).isEqualTo(1_000_000);
    assertThat(figure(outcome, "used")).isLessThan(MEGABYTE);
  }

  @Test
  void pastTheCapThreadsShareAndEveryFigureIsKept() throws IOException {
    Outcome outcome = Jvm.withLibrary(Crowd.class).options("-Dtickmark.memory=1m").run();

    assertThat(figure(outcome, "count")).isEqualTo(100 * 50 * 200);
    assertThat(figure(outcome, "total")).isEqualTo(100L * 50 * (200 * 199 / 2));
    assertThat(figure(outcome, "bucketed")).isEqualTo(figure(outcome, "count"));
    assertThat(figure(outcome, "used")).isBetween(MEGABYTE / 2, MEGABYTE);
  }

  @Test
  void withNoRoomForBucketsPercentilesAreUnavailableAndTheRestExact() throws IOException {
    Outcome outcome = Machine.withLogging(WideRegions.class).options("-Dtickmark.memory=1m").run();

    assertThat(figure(outcome, "count")).isEqualTo(40);
    assertThat(figure(outcome, "max")).isEqualTo(1L << 39);
    assertThat(figure(outcome, "median")).isEqualTo(RegionStats.UNAVAILABLE);
    assertThat(outcome.stderr()).containsOnlyOnce("Some regions have no percentiles");
  }

  @Test
  void endedThreadsKeepTheirFiguresAndAreFreedUnasked() throws IOException {
    Outcome outcome = Jvm.withLibrary(ShortThreads.class).run();

    assertThat(figure(outcome, "count")).isEqualTo(2000);
    assertThat(figure(outcome, "total")).isEqualTo(2000 * 1999 / 2);
    assertThat(figure(outcome, "uncollected")).isZero();
    assertThat(figure(outcome, "used")).isLessThan(20_000);
  }

  private static long figure(Outcome outcome, String name) throws IOException {
    var figures = new Properties();
    figures.load(new StringReader(outcome.succeeded().stdout()));
    return Long.parseLong(figures.getProperty(name));
  }

  /** What the programs below print. */
  static final class Figures {
    static void print(String name, long value) {
      System.out.println(name + "=" + value);
    }

    static void printTotals() {
      var tally = new Tally();
      RegionReader.readTotals().forEach(tally::add);
      RegionStats all = tally.stats("all");
      print("count", all.count());
      print("total", all.totalNanos());
      print("bucketed", all.toHistogram().getTotalCount());
      print("used", MemoryCap.usedBytes());
    }

    private Figures() {}
  }

  static final class ManyNames {
    public static void main(String[] arguments) {
      for (int i = 0; i < 1_000_000; i++) {
        Region.named("order-" + i).recordNanos(1000);
      }
      Figures.printTotals();
      Figures.print("rows", RegionReader.readTotals().size());
      Figures.print("overflow", Region.named("(other regions)").stats().count());
      System.gc();
      Figures.print("heap", Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }
  }

  static final class ManyVirtualThreads {
    public static void main(String[] arguments) throws Exception {
      Region region = Region.named("request");
      var threads =
          (ExecutorService)
              Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
      var inFlight = new Semaphore(10_000);
      for (int i = 0; i < 1_000_000; i++) {
        inFlight.acquire();
        threads.execute(
            () -> {
              region.enter().close();
              inFlight.release();
            });
      }
      inFlight.acquire(10_000);
      Figures.printTotals();
    }
  }

  /** A hundred live threads in fifty regions, which would take megabytes to own. */
  static final class Crowd {
    public static void main(String[] arguments) {
      var done = new Phaser(101);
      for (int i = 0; i < 100; i++) {
        new Thread(() -> recordAndStay(done)).start();
      }
      done.arriveAndAwaitAdvance();
      Figures.printTotals();
      done.arrive();
    }

    private static void recordAndStay(Phaser done) {
      for (int i = 0; i < 50; i++) {
        Region region = Region.named("region-" + i);
        for (int nanos = 0; nanos < 200; nanos++) {
          region.recordNanos(nanos);
        }
      }
      done.arriveAndAwaitAdvance();
      done.arriveAndAwaitAdvance();
    }
  }

  static final class WideRegions {
    public static void main(String[] arguments) {
      List<Region> regions = new ArrayList<>();
      for (int i = 0; i < 200; i++) {
        regions.add(Region.named("region-" + i));
      }
      for (Region region : regions) {
        for (int bit = 0; bit < 40; bit++) {
          region.recordNanos(1L << bit);
        }
      }
      RegionStats last = RegionReader.readTotals().get(199);
      Figures.print("count", last.count());
      Figures.print("max", last.maxNanos());
      Figures.print("median", last.percentileNanos(50));
    }
  }

  static final class ShortThreads {
    public static void main(String[] arguments) throws InterruptedException {
      Region region = Region.named("task");
      List<WeakReference<Thread>> threads = new ArrayList<>();
      for (int i = 0; i < 2000; i++) {
        threads.add(runToItsEnd(region, i));
      }
      for (int i = 0; i < 200 && !threads.isEmpty(); i++) {
        Thread.sleep(50);
        System.gc();
        threads.removeIf(thread -> thread.refersTo(null));
      }
      Figures.print("uncollected", threads.size());
      Figures.printTotals();
    }

    private static WeakReference<Thread> runToItsEnd(Region region, long nanos)
        throws InterruptedException {
      var thread = new Thread(() -> region.recordNanos(nanos));
      thread.start();
      thread.join();
      return new WeakReference<>(thread);
    }
  }
}

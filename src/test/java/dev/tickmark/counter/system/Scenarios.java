package dev.tickmark.counter.system;

import dev.tickmark.clock.Cycles;
import dev.tickmark.clock.ThreadCpuClock;
import dev.tickmark.counter.Counter;
import dev.tickmark.counter.EventSet;
import dev.tickmark.counter.Readings;
import dev.tickmark.counter.library.CounterReader;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.perthread.MemoryCap;
import dev.tickmark.platform.Housekeeper;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** What {@code CountersIT} runs in a JVM of its own. Each prints lines of {@code key=value}. */
public final class Scenarios {
  private Scenarios() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "mixed" -> mixed(Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]));
      case "churn" -> churn();
      case "denied" -> denied();
      case "virtual" -> virtual();
      case "names" -> names();
      default -> throw new IllegalArgumentException(arguments[0]);
    }
  }

  /** Spins, sleeps and makes quick calls, back to back, so that the calls cover all of the time. */
  private static void mixed(int threads, int calls) {
    Meter meter = Work.CPU_AND_SWITCHES;
    if (PerfOpener.SYSTEM.probe(PerfEvent.DUMMY).failure() == null) {
      Readings.await("the trial", SwitchPage::isProven);
    }
    Map<String, LongAdder> sums = new ConcurrentHashMap<>();
    var together = new Phaser(threads);
    Readings.onThreads(
        threads,
        () -> {
          boolean watched = Work.earnWatch();
          together.arriveAndAwaitAdvance();
          long[] values = new long[meter.width()];
          long cpu = 0;
          long switches = 0;
          long sleeps = 0;
          long kernelCpu = ThreadCpuClock.nanos();
          long kernelSwitches = Figure.SWITCHES.read();
          long[] next = new long[meter.width()];
          meter.start(Cycles.now(), next);
          for (int call = 0; call < calls; call++) {
            System.arraycopy(next, 0, values, 0, values.length);
            if (call % 100 == 50) {
              Work.sleep();
            } else {
              Work.spin(call % 1000 == 0 ? 2_000_000 : call % 10 == 0 ? 100_000 : 2000);
            }
            meter.stopAndStart(Cycles.now(), values, next);
            cpu += values[0];
            switches += values[1];
            sleeps += call % 100 == 50 && values[1] == 0 ? 1 : 0;
          }
          Map.of(
                  "kernelCpu",
                  ThreadCpuClock.nanos() - kernelCpu,
                  "kernelSwitches",
                  Figure.SWITCHES.read() - kernelSwitches,
                  "cpu",
                  cpu,
                  "switches",
                  switches,
                  "missedSleeps",
                  sleeps,
                  "watched",
                  watched ? 1L : 0L)
              .forEach(
                  (key, value) -> sums.computeIfAbsent(key, same -> new LongAdder()).add(value));
          together.arriveAndAwaitAdvance();
        });
    sums.forEach(Scenarios::print);
  }

  private static void churn() throws Exception {
    Meter meter = Meter.of(List.of("page-faults:u", "minor-faults:u"));
    Readings.await("a page", Work::earnWatch);
    Readings.await("this thread's page to go", () -> Work.perfMappings() == 1);
    // No round of the housekeeper's comes to the rescue.
    CompletableFuture<Void> churned = new CompletableFuture<>();
    CompletableFuture<Void> held = new CompletableFuture<>();
    Housekeeper.schedule(
        () -> {
          held.complete(null);
          churned.join();
        });
    held.join();
    LongAdder measured = new LongAdder();
    long mostDescriptors = 0;
    long mostMappings = 0;
    for (int round = 0; round < 1250; round++) {
      Readings.onThreads(
          4,
          () -> {
            Work.earnWatch();
            measured.add(Work.measure(meter, () -> {})[1] == Meter.UNAVAILABLE ? 0 : 1);
          });
      mostDescriptors = Math.max(mostDescriptors, Work.perfDescriptors());
      mostMappings = Math.max(mostMappings, round % 25 == 0 ? Work.perfMappings() : 0);
    }
    churned.complete(null);
    Readings.await(
        "all to be freed", () -> Work.perfDescriptors() == 0 && Work.perfMappings() == 1);
    print("measured", measured);
    print("mostDescriptors", mostDescriptors);
    print("mostMappings", mostMappings);
  }

  private static void denied() {
    Meter meter = Meter.of(List.of("page-faults:u", "cycles", "page-faults"));
    long[] values = Work.measure(meter, () -> {});
    print("unavailable", Arrays.stream(values).filter(value -> value == Meter.UNAVAILABLE).count());
    mixed(2, 2000);
  }

  private static void virtual() throws Exception {
    Counter counter = Counter.named("virtual::n");
    Meter meter = Meter.of(List.of("cpu", "context-switches", "alloc", "page-faults:u"));
    var threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    threads
        .submit(
            () -> {
              long[] values = Work.measure(meter, Thread::yield);
              print(
                  "unavailable",
                  Arrays.stream(values).filter(value -> value == Meter.UNAVAILABLE).count());
              print("clock", ThreadCpuClock.nanos());
              try (EventSet set = EventSet.of("cpu", "alloc", "page-faults:u").start()) {
                print(
                    "explained",
                    set.read().values().stream()
                        .filter(r -> r.toString().contains("virtual"))
                        .count());
              }
            })
        .get();
    for (int batch = 0; batch < 100; batch++) {
      threads.invokeAll(Collections.nCopies(10_000, Executors.callable(counter::increment)));
    }
    print("count", counter.value());
  }

  private static void names() {
    Readings.onThreads(
        8, () -> IntStream.range(0, 125_000).forEach(i -> Counter.named("n" + i).increment()));
    List<CounterValue> values = new CounterReader().read();
    print("names", values.size());
    print("total", values.stream().mapToLong(counter -> counter.value().longValue()).sum());
    print("usedBytes", MemoryCap.usedBytes());
  }

  private static void print(String key, Object value) {
    System.out.println(key + "=" + value);
  }
}

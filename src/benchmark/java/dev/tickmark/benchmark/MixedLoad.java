package dev.tickmark.benchmark;

import dev.tickmark.region.Region;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Spins, sleeps and allocates on more threads than cores, and prints the error of the CPU time in
 * percent.
 */
final class MixedLoad {
  private static final Region STAGE = Region.named("stage").measure("cpu");
  private static final LongAdder KERNEL_NANOS = new LongAdder();

  @SuppressWarnings("unused") // keeps the work
  private static volatile long sink;

  private MixedLoad() {}

  /** Takes the number of calls for each thread. */
  public static void main(String[] arguments) throws InterruptedException {
    int calls = Integer.parseInt(arguments[0]);
    List<Thread> threads =
        IntStream.range(0, 3 * Runtime.getRuntime().availableProcessors())
            .mapToObj(seed -> new Thread(() -> work(calls, new Random(seed))))
            .toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    System.out.println(
        100
            * ((double) STAGE.stats().measure("cpu").orElseThrow().total()
                    / (double) KERNEL_NANOS.sum()
                - 1));
  }

  private static void work(int calls, Random random) {
    ThreadMXBean kernel = ManagementFactory.getThreadMXBean();
    long before = kernel.getCurrentThreadCpuTime();
    long token = STAGE.start();
    for (int call = 0; call < calls; call++) {
      if (random.nextInt(500) == 0) {
        LockSupport.parkNanos(200_000);
      }
      sink = random.longs(random.nextInt(call % 100 == 0 ? 50_000 : 200)).toArray().length;
      token = STAGE.stop(token);
    }
    KERNEL_NANOS.add(kernel.getCurrentThreadCpuTime() - before);
  }
}

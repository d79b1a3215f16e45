package dev.tickmark.counter.system;

import static dev.tickmark.counter.Readings.await;
import static dev.tickmark.counter.Readings.onThreads;
import static dev.tickmark.counter.system.Work.CPU_AND_SWITCHES;
import static dev.tickmark.counter.system.Work.measure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.clock.Cycles;
import dev.tickmark.counter.Counter;
import dev.tickmark.counter.Library;
import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Readings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeterTest {
  @Test
  void aWatchedThreadSeesEverySwitchAndSeldomAsksTheKernel() {
    onWatchedThread(
        () -> {
          ThreadMeter thread = ThreadMeter.TABLE.current();
          for (int i = 0; i < 20; i++) {
            assertThat(measure(CPU_AND_SWITCHES, Work::sleep)[1]).isPositive();
            int questions = thread.questions;
            for (int call = 0; call < 1000; call++) {
              measure(CPU_AND_SWITCHES, () -> {});
            }
            assertThat(thread.questions - questions).isLessThan(1000);
          }
          long before = Figure.SWITCHES.read();
          assertThat(thread.switches()).isBetween(before, Figure.SWITCHES.read());
        });
  }

  @Test
  void aThreadThatSwitchesOnEveryCallStopsBeingWatchedAndStaysSo() {
    onWatchedThread(
        () -> {
          for (int call = 0; call < 1000; call++) {
            assertThat(measure(CPU_AND_SWITCHES, Work::sleep)[1]).isPositive();
            assertThat(call < 300 || !Work.isWatched()).isTrue();
          }
        });
  }

  @Test
  void anIdleThreadLosesItsEventAndStillMeasuresRight() {
    onWatchedThread(
        () -> {
          await("all pages but the trial's to go", () -> Work.perfMappings() == 1);
          for (int call = 0; call < 3; call++) {
            assertThat(measure(CPU_AND_SWITCHES, Work::sleep)[1]).isPositive();
          }
          assertThat(Work.isWatched()).isFalse();
          await("a new page", Work::earnWatch);
        });
  }

  @Test
  void theBalanceTurnsAtTheCostOfASwitch() {
    WatchBalance balance = new WatchBalance();
    long switches = 1_000_000;
    for (int i = 0; i < 2 * WatchBalance.FULL; i++) {
      balance.book(WatchBalance.SWITCH_COST + 1, ++switches);
    }
    assertThat(balance.isFull()).isTrue();
    for (int i = 0; i < WatchBalance.FULL; i++) {
      assertThat(balance.isEmpty()).isFalse();
      balance.book(WatchBalance.SWITCH_COST - 1, ++switches);
    }
    assertThat(balance.isEmpty()).isTrue();
  }

  @Test
  void aCounterMeasuresThisThreadsAdditionsAlone() {
    String name = Readings.freshName() + "::n";
    Meter meter = Meter.of(List.of("sde:::" + name));
    assertThat(measure(meter, () -> {})).containsExactly(Meter.UNAVAILABLE);
    Counter counter = Counter.named(name);
    Runnable work =
        () -> {
          counter.add(-3);
          onThreads(1, () -> counter.add(100));
          counter.reset();
        };
    assertThat(measure(meter, work)).containsExactly(-3);
  }

  @Test
  void aVariableIsAMeasureAndACallbackIsNot() {
    String lib = Readings.freshName();
    AtomicLong variable = new AtomicLong(9);
    Library.named(lib)
        .register("variable", Mode.DELTA, variable)
        .registerLong("callback", Mode.DELTA, variable::get);
    Meter meter = Meter.of(List.of(lib + "::variable", lib + "::callback"));
    assertThat(measure(meter, variable::incrementAndGet)).containsExactly(1, Meter.UNAVAILABLE);
    assertThat(Meter.unavailableReason(lib + "::callback")).contains("AtomicLong");
  }

  @Test
  void measuringAllocatesNothing() {
    Work.requirePerf();
    String counter = Counter.named(Readings.freshName() + "::n").name();
    try (Meter meter =
        Meter.of(List.of("cpu", "cs", "alloc", "faults", "page-faults:u", counter))) {
      long[] values = new long[meter.width()];
      long least = Long.MAX_VALUE;
      for (int round = 0; round < 20; round++) {
        long before = Figure.ALLOCATED.read();
        for (int call = 0; call < 200; call++) {
          meter.start(Cycles.now(), values);
          meter.stop(Cycles.now(), values);
        }
        least = Math.min(least, Figure.ALLOCATED.read() - before);
      }
      assertThat(least).isZero();
      assertThat(values).doesNotContain(Meter.UNAVAILABLE);
    }
    await("the closed meter's descriptor to go", () -> Work.perfDescriptors() == 0);
  }

  @Test
  void faultsAndAllocationAreChargedToTheCall(@TempDir Path folder) {
    Work.requirePerf();
    try (Meter meter = Meter.of(List.of("page-faults", "page-faults:u", "alloc"))) {
      Work.touchPages(folder, 1);
      long[] values = measure(meter, () -> Work.touchPages(folder, 500));
      assertThat(values[0]).isBetween(500L, 600L);
      assertThat(values[1]).isBetween(500L, 600L);
      List<byte[]> kept = new ArrayList<>();
      assertThat(measure(meter, () -> kept.add(new byte[100_000]))[2])
          .isBetween(100_000L, 101_000L);
    }
  }

  private static void onWatchedThread(Runnable test) {
    Work.requirePerf();
    onThreads(
        1,
        () -> {
          await("a page", Work::earnWatch);
          test.run();
        });
  }
}

package dev.tickmark.region;

import static dev.tickmark.region.Regions.fresh;
import static dev.tickmark.region.Regions.nextInterval;
import static dev.tickmark.region.Regions.onAnotherThread;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tickmark.counter.Counter;
import dev.tickmark.testing.Tools;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A counter is the measure in most of these, because its every value is known. */
@SuppressWarnings("try")
class MeasureTest {
  private final Counter rows = Counter.named("measured::" + fresh().name());
  private final Region region = fresh().measure(rows.name());

  @Test
  void aScopeIsChargedWithWhatItsThreadDidWithinIt() throws InterruptedException {
    rows.add(100);
    try (var outer = region.enter()) {
      rows.add(3);
      onAnotherThread(() -> rows.add(1000));
      try (var inner = region.enter()) {
        rows.add(4);
      }
    }
    assertThat(measured(region))
        .isEqualTo(new Measure(rows.name(), 7 + 4, 2, region.stats().totalNanos()));
  }

  @Test
  void tokensMayStopInAnyOrder() {
    Region other = fresh().measure(rows.name());
    long first = region.start();
    rows.add(1);
    Regions.work();
    long second = other.start();
    rows.add(10);
    region.stop(first);
    rows.add(100);
    other.stop(second);
    assertThat(measured(region).total()).isEqualTo(11);
    assertThat(measured(other).total()).isEqualTo(110);
  }

  @Test
  void theStagesOfAChainShareTheirReadings() {
    Region second = fresh().measure(rows.name());
    Region third = fresh().measure(rows.name());
    for (int round = 0; round < 100; round++) {
      long token = region.start();
      rows.add(1);
      token = region.stop(token);
      rows.add(10);
      token = second.stop(token);
      rows.add(100);
      third.stop(token);
      rows.add(1000);
    }
    assertThat(List.of(region, second, third))
        .extracting(stage -> measured(stage).total())
        .containsExactly(100L, 1000L, 10_000L);
  }

  @Test
  void aTokenOutlastsAnyNumberOfCallsWithinIt() {
    Region inner = fresh().measure(rows.name());
    long token = region.start();
    for (int i = 0; i < 1000; i++) {
      long innerToken = inner.start();
      rows.increment();
      inner.stop(innerToken);
    }
    region.stop(token);
    assertThat(measured(region).total()).isEqualTo(1000);
    assertThat(measured(inner).calls()).isEqualTo(1000);
  }

  @Test
  void callsThatEndElsewhereAreCountedButNotCovered() throws InterruptedException {
    long[] tokens = new long[100];
    for (int i = 0; i < tokens.length; i++) {
      tokens[i] = region.start();
    }
    Scope scope = region.enter();
    onAnotherThread(
        () -> {
          scope.close();
          for (long token : tokens) {
            region.stop(token);
          }
        });
    region.recordNanos(5);
    assertThat(region.stats().measures()).isEmpty();

    region.stop(region.start());
    assertThat(region.stats().count()).isEqualTo(103);
    assertThat(measured(region).calls()).isOne();
  }

  @Test
  void anIntervalHasOnlyItsOwnMeasuresAndAnEndedThreadsAreKept() throws InterruptedException {
    RegionReader reader = new RegionReader();
    onAnotherThread(() -> call(region, 5));
    ThreadRegions.TABLE.run();
    assertThat(nextInterval(reader, region).measure(rows.name()).orElseThrow().total())
        .isEqualTo(5);
    call(region, 7);
    assertThat(nextInterval(reader, region).measure(rows.name()).orElseThrow().total())
        .isEqualTo(7);
    region.recordNanos(1);
    assertThat(nextInterval(reader, region).measures()).isEmpty();
    assertThat(measured(region).total()).isEqualTo(12);
  }

  @Test
  void changingTheMeasuresKeepsWhatWasMeasured() {
    call(region, 5);
    region.measure("alloc", rows.name());
    call(region, 7);
    region.measure();
    call(region, 9);
    assertThat(measured(region).total()).isEqualTo(12);
    assertThat(region.stats().measure("alloc").orElseThrow().calls()).isOne();
  }

  @Test
  void cpuTimeLeavesOutSleepAndBringsSwitchesWithIt() throws InterruptedException {
    Tools.requireShim();
    region.measure(" Task-Clock ");
    try (var scope = region.enter()) {
      Thread.sleep(50);
    }
    Measure cpu = region.stats().measure("cpu").orElseThrow();
    assertThat(cpu.wallNanos() - cpu.total()).isGreaterThan(40_000_000);
    assertThat(region.stats().measure("cs").orElseThrow().total()).isPositive();
  }

  @Test
  void allocationIsTheCallsAlone() {
    region.measure("alloc");
    byte[][] kept = new byte[10][];
    for (int i = 0; i < kept.length; i++) {
      try (var scope = region.enter()) {
        kept[i] = new byte[100_000];
      }
    }
    assertThat(region.stats().measure("alloc").orElseThrow().perCall()).isBetween(1e5, 1.01e5);
  }

  @Test
  void aMeasureThatCannotBeTakenIsAbsentAndTimingGoesOn() {
    region.measure("no such event", rows.name());
    call(region, 2);
    assertThat(region.stats().measures()).extracting(Measure::name).containsExactly(rows.name());
  }

  @Test
  void theAgentsWishesJoinARegionsOwnUntilTheyAreWithdrawn() {
    String later = region.name() + " later";
    Runnable withdrawal =
        AgentWishes.watch(
            List.of(region.name(), later)::contains, List.of("alloc"), Long.MAX_VALUE);
    Region other = fresh();
    List.of(region, other, Region.named(later)).forEach(each -> call(each, 1));
    withdrawal.run();
    call(region, 1);
    assertThat(region.stats().measures()).extracting(Measure::calls).containsExactly(2L, 1L);
    assertThat(Region.named(later).stats().measure("alloc")).isPresent();
    assertThat(other.stats().measures()).isEmpty();
  }

  @Test
  void aSampledMethodsMeasuresStandForAllOfItsCalls() {
    int id = MethodProbes.register(region.name());
    MethodProbes.sample(id, 2);
    for (int i = 0; i < 100_000; i++) {
      Object thread = MethodProbes.thread();
      long mark = MethodProbes.mark(thread);
      long token = MethodProbes.enter(thread, id);
      rows.add(3);
      MethodProbes.exit(thread, id, mark, token);
    }
    assertThat(measured(region).perCall()).isEqualTo(3);
    assertThat(measured(region).total()).isBetween(285_000L, 315_000L);
  }

  @Test
  void tooManyMeasuresAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> region.measure(Collections.nCopies(15, "cpu").toArray(String[]::new)))
        .withMessageContaining("at most 14");
  }

  private void call(Region called, long amount) {
    try (var scope = called.enter()) {
      rows.add(amount);
    }
  }

  private Measure measured(Region called) {
    return called.stats().measure(rows.name()).orElseThrow();
  }

  @Test
  void aStageNeverGetsTheMeasuresOfTheOneBefore() {
    Region first = Region.named("stages.first").measure("cpu");
    Region second = Region.named("stages.second").measure("alloc");

    second.stop(first.stop(first.start()));

    assertThat(second.stats().count()).isOne();
    assertThat(second.stats().measures()).isEmpty();
  }
}

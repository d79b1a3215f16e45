package dev.tickmark.counter.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.counter.Reading;
import dev.tickmark.counter.Readings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PerfCountersTest {
  private final FakePmu pmu = new FakePmu();
  private SystemEvents events;
  private SystemEvents.Counts start;

  @Test
  void hardwareEventsOpenAsOneGroupAndAreReadWithoutTheKernel() {
    start("cycles", "instructions");
    int reads = pmu.reads;
    pmu.run(1000);
    assertThat(read("cycles")).isEqualTo(Reading.of(1000L));
    assertThat(read("instructions")).isEqualTo(Reading.of(2000L));
    assertThat(pmu.reads).isEqualTo(reads);
    assertThat(pmu.open.values()).extracting(event -> event.leader).containsExactly(3, 3);
  }

  @Test
  void theKernelIsAskedWhereRdpmcIsNotAllowed() {
    pmu.rdpmcAllowed = false;
    start("cycles", "instructions");
    pmu.run(1000);
    assertThat(read("instructions")).isEqualTo(Reading.of(2000L));
  }

  @Test
  void aDirectReadThatTheKernelInterruptsIsMadeAgain() {
    start("cycles");
    pmu.run(1000);
    pmu.open.get(3).page.putLong(16, 123_456_789);
    pmu.interruption = () -> pmu.rewritePages(true);
    assertThat(read("cycles")).isEqualTo(Reading.of(1000L));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMultiplexedEventIsScaledOverItsOwnIntervalAndMarked(boolean scheduledAtTheEnd) {
    start("instructions");
    pmu.run(1_000_000);
    start = events.take(null);
    pmu.run(500);
    pmu.runWithoutCounters(3000);
    pmu.rewritePages(true);
    pmu.run(500);
    if (!scheduledAtTheEnd) {
      pmu.rewritePages(false);
    }
    assertThat(read("instructions")).isEqualTo(new Reading(8000L, true, null));
  }

  @Test
  void anEventThatNeverRanIsUnavailable() {
    start("cycles");
    pmu.runWithoutCounters(1000);
    assertThat(read("cycles").unavailableReason()).contains("never had a hardware counter");
  }

  @Test
  void whatDoesNotFitLeadsAnotherGroupAndClosingFreesAll() {
    start("r0", "r1", "page-faults:u", "r2", "r3", "r4");
    pmu.run(10);
    assertThat(pmu.open.values())
        .extracting(event -> event.leader)
        .containsExactly(3, 3, 5, 3, 3, 8);
    assertThat(read("r4")).isEqualTo(Reading.of(50L));
    events.close();
    events.close();
    assertThat(pmu.open).isEmpty();
    assertThat(pmu.mapped).isZero();
    assertThat(read("r4").unavailableReason()).contains("closed");
  }

  @Test
  void aMeterLeavesOutACallThatLostItsCounter() {
    try (Meter meter = new Meter(pmu.opener(), List.of("cycles", "instructions"))) {
      long[] values = new long[meter.width()];
      meter.start(0, values);
      pmu.runWithoutCounters(5);
      pmu.rewritePages(true);
      meter.stop(0, values);
      assertThat(values).startsWith(Meter.UNAVAILABLE, Meter.UNAVAILABLE);

      meter.start(0, values);
      pmu.run(7);
      meter.stop(0, values);
      assertThat(values).startsWith(7, 14);
    }
  }

  @Test
  void descriptorsKeepToAnEighthOfTheLimitAndEndedThreadsGiveThemBack() {
    pmu.limit = 16;
    PerfOpener opener = pmu.opener();
    Readings.onThreads(1, () -> new SystemEvents(opener, List.of("cycles", "instructions")));
    events = new SystemEvents(opener, List.of("r0", "r1", "r2"));
    start = events.take(null);
    assertThat(read("r1").isAvailable()).isTrue();
    assertThat(read("r2").unavailableReason()).contains("all 2 descriptors", "ulimit -n");
  }

  @ParameterizedTest
  @CsvSource({
    "cycles,         13,  2, 2, false, no PMU (ENOENT)",
    "cycles,          2,  2, 2, true,  this CPU lacks the event (ENOENT)",
    "cycles,         13, 13, 3, true,  (EACCES) at kernel.perf_event_paranoid=3; set that to 2",
    "cycles,          1,  1, 2, true,  (EPERM) by a seccomp",
    "cycles,         38, 38, 2, true,  CONFIG_PERF_EVENTS",
    "cpu-migrations, 13,  0, 2, true,  (EACCES) at kernel.perf_event_paranoid=2; set that to 1",
  })
  void aFailureGivesTheTrueReason(
      String name, int kernelErrno, int userErrno, String paranoia, boolean hasPmu, String reason) {
    pmu.kernelErrno = kernelErrno;
    pmu.userErrno = userErrno;
    pmu.paranoia = paranoia;
    pmu.pmu = hasPmu;
    start(name);
    assertThat(read(name).unavailableReason()).contains(reason);
  }

  @Test
  void aUserWhoMayNotCountInTheKernelCountsInUserMode() {
    pmu.kernelErrno = 13;
    start("cycles");
    assertThat(pmu.open.get(3).userOnly).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "cpu-cycles, 0, 0",
    "branch-misses:u, 0, 5",
    "cache-misses, 0, 3",
    "LLC-load-misses, 3, 0x10002",
    "r01C2, 4, 0x1c2",
    "rffffffffffffffff, 4, -1"
  })
  void namesArePerfs(String name, int type, long config) {
    assertThat(PerfEvent.named(name))
        .extracting(PerfEvent::type, PerfEvent::config)
        .containsExactly(type, config);
  }

  @ParameterizedTest
  @ValueSource(strings = {"r", "rx", "context-switches:u", "cpu-migrations:u", "cycles:u:u", ":u"})
  void aNameThatWouldCountNothingIsNoEvent(String name) {
    assertThat(SystemEvents.has(name)).isFalse();
  }

  private void start(String... names) {
    events = new SystemEvents(pmu.opener(), List.of(names));
    start = events.take(null);
  }

  private Reading read(String name) {
    return events.take(start).since(start, name);
  }
}

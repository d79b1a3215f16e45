package dev.tickmark.clock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.clock.SelfTest.Check;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelfTestTest {
  private final List<Check> checks = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"1000000000, true", "1010000000, false", "990000000, false"})
  void aTimerPassesOnlyAtItsTrueRate(long hz, boolean passes) throws InterruptedException {
    long slept = SelfTest.timeSleep("timer", System::nanoTime, hz, Duration.ofMillis(20), checks);

    assertThat(slept).isGreaterThan(19_000_000);
    assertThat(checks).extracting(Check::passed).containsExactly(passes);
  }

  @Test
  void aFrozenTimerFails() throws InterruptedException {
    SelfTest.timeSleep("timer", () -> 7, 1_000_000, Duration.ofMillis(5), checks);
    assertThat(checks).extracting(Check::passed).containsExactly(false);
  }

  @Test
  void oneStepBackOnOneThreadFails() throws InterruptedException {
    var reads = new AtomicLong();
    SelfTest.checkOrder("timer", () -> reads.incrementAndGet() == 500 ? 0 : 1, checks);

    assertThat(checks).extracting(Check::passed).containsExactly(false, true);
    assertThat(checks.get(0).detail()).isEqualTo("1 of 1,000,000 reads did");
  }

  @Test
  void countersThatDisagreeBetweenCpusFailOnlyWhenHandedOver() throws InterruptedException {
    Thread tester = Thread.currentThread();
    SelfTest.checkOrder("timer", () -> Thread.currentThread() == tester ? 1000 : 0, checks);

    assertThat(checks).extracting(Check::passed).containsExactly(true, false);
  }

  @ParameterizedTest
  @CsvSource({"0, none declared", "-1, mismatch", "100000000, mismatch", "24000000, agrees"})
  void theDeclaredRateIsComparedWithTheMeasuredOne(long declaredHz, String verdict) {
    long measuredHz = new FakeMachine(24_000_000).timebase().hz();
    assertThat(SelfTest.compareDeclared(declaredHz, measuredHz)).contains(verdict);
  }
}

package dev.tickmark.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tickmark.platform.ShimException;
import dev.tickmark.testing.Tools;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** One suite for every way of reading the counter. */
@ParameterizedClass
@EnumSource(Binding.class)
class BindingTest {
  @Parameter Binding binding;

  /** The binding whose readings this one's must be interchangeable with. */
  private Binding peer;

  @BeforeEach
  void load() throws ShimException {
    assumeTrue(binding != Binding.FFM || Runtime.version().feature() >= 22, "FFM needs Java 22");
    peer = binding == Binding.NONE ? Binding.NONE : Binding.JNI;
    if (binding != Binding.NONE) {
      Tools.requireShim();
    }
    binding.load();
  }

  @Test
  void orderedReadsNeverGoBack() throws InterruptedException {
    assertThat(Monotonicity.onOneThread(binding::read, 100_000).backwards()).isZero();
    assertThat(Monotonicity.betweenThreads(binding::read, Duration.ofMillis(20)).backwards())
        .isZero();
  }

  @Test
  void bothReadsGiveTheSameCounterAsOtherBindings() {
    long before = peer.read();
    long unordered = binding.readUnordered();
    long ordered = binding.read();

    assertThat(new long[] {before, unordered, ordered, peer.read()}).isSorted();
  }

  @Test
  void theCounterKeepsItsRateThroughASleep() throws InterruptedException {
    var calibration = new Calibration(binding.reader(), System::nanoTime);
    long hz = calibration.measureHz();
    Sample before = calibration.sample();
    Thread.sleep(30);

    assertThat(calibration.sample().hzSince(before)).isCloseTo((double) hz, withinPercentage(1));
  }

  @Test
  void capabilitiesSayWhetherCyclesAreNative() {
    assertThat(binding.capabilities())
        .isEqualTo(peer.capabilities())
        .contains(Capability.CYCLES_SUPPORTED, Capability.MICROS_SUPPORTED, Capability.MONOTONIC);
    assertThat(binding.capabilities().contains(Capability.CYCLES_NATIVE))
        .isEqualTo(binding != Binding.NONE);
  }
}

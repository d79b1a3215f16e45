package dev.tickmark.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolutionTest {
  @ParameterizedTest(name = "steps of {0} ticks, reads of {1}")
  @CsvSource({"41.667, 20", "41.667, 100", "26, 60", "1, 60", "1000, 25"})
  void theStepIsFoundWhetherAReadIsShorterOrLonger(double step, int readTicks) {
    var random = new SplittableRandom(1);
    var time = new AtomicLong();
    LongSupplier clock =
        () -> {
          long now = time.addAndGet(readTicks + (long) random.nextInt(readTicks));
          return (long) (Math.floor(now / step) * step);
        };

    assertThat(Resolution.stepTicks(clock)).isCloseTo(step, within(0.5));
  }
}

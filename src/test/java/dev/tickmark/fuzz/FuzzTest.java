package dev.tickmark.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FuzzTest {
  @ParameterizedTest
  @EnumSource
  void aChangedSampleIsReadOrRefusedButBreaksNothing(Targets target) {
    byte[] sample = target.sample();
    assertThat(target.survives(sample)).isTrue();

    Random random = new Random(1);
    for (int round = 0; round < 1500; round++) {
      byte[] changed =
          Arrays.copyOf(
              sample, random.nextInt(8) == 0 ? 1 + random.nextInt(sample.length) : sample.length);
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        changed[random.nextInt(changed.length)] =
            random.nextBoolean() ? (byte) random.nextInt() : sample[random.nextInt(sample.length)];
      }
      assertThat(catchThrowable(() -> target.survives(changed)))
          .as(HexFormat.of().formatHex(changed))
          .doesNotThrowAnyException();
    }
  }
}

package dev.tickmark.recording.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.recording.format.Encoder;
import dev.tickmark.recording.format.Frame;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.Stats;
import dev.tickmark.testing.Recordings;
import java.io.IOException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class RoundTripTest {
  @Property(seed = "1", tries = 200)
  void anyNameAndDurationsComeBackTheSame(
      @ForAll String name, @ForAll List<@LongRange(min = 0, max = 1L << 51) Long> nanos)
      throws IOException {
    RegionStats region =
        Stats.of(
            new String(name.getBytes(UTF_8), UTF_8),
            nanos.stream().mapToLong(each -> each).toArray());
    RegionStats neighbour = Stats.of(region.name() + "\u00e9", 1);

    List<RegionStats> read = roundTrip(Recordings.second(1, neighbour, region)).regions();

    assertThat(read).usingRecursiveComparison().isEqualTo(List.of(neighbour, region));
  }

  @Test
  void everySectionComesBackTheSame() throws IOException {
    Interval full = Fixture.interval(1).withTrace(List.of(new byte[] {1, 2}, new byte[] {3}));

    assertThat(roundTrip(full)).usingRecursiveComparison().isEqualTo(full);
  }

  private static Interval roundTrip(Interval interval) throws IOException {
    return RecordingReader.only(Encoder.interval(Frame.INTERVAL, 1, 0, interval), "it");
  }
}

package dev.tickmark.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.region.Region;
import dev.tickmark.region.RegionStats;
import java.util.List;
import org.junit.jupiter.api.Test;

class SnapshotTest {
  @Test
  void aSnapshotIsCumulativeAndNeverChanges() {
    Region region = Region.named("snapshot.cumulative");
    region.recordNanos(10);
    Snapshot before = Snapshot.take();
    region.recordNanos(20);

    assertThat(before.region(region.name()).map(RegionStats::totalNanos)).hasValue(10L);
    assertThat(Snapshot.take().region(region.name()).map(RegionStats::totalNanos)).hasValue(30L);
    assertThat(before.region("snapshot.never named")).isEmpty();
  }

  @Test
  void aReaderGivesEachCallOnceEvenOfARegionNamedAfterIt() {
    Snapshot.Reader reader = Snapshot.reader();
    assertThat(reader.next().region("snapshot.late")).isEmpty();
    for (long nanos : new long[] {20, 10}) {
      Region.named("snapshot.late").recordNanos(nanos);
      assertThat(reader.next().region("snapshot.late").map(RegionStats::totalNanos))
          .hasValue(nanos);
    }
  }

  @Test
  void itPrintsAsAnAlignedTableWithTheMostTimeFirst() {
    Region idle = Region.named("table.idle");
    Region odd = Region.named("table.\033odd");
    Region busy = Region.named("table.busy");
    odd.recordNanos(-1);
    odd.recordNanos(40);
    for (int i = 0; i < 1000; i++) {
      busy.recordNanos(1500);
    }

    assertThat(new Snapshot(List.of(idle.stats(), odd.stats(), busy.stats()), List.of()))
        .hasToString(
            """
            count  errors    total     self      min      p50      p90      p99    p99.9      max  region
            1,000       0  1.50 ms  1.50 ms  1.50 us  1.50 us  1.50 us  1.50 us  1.50 us  1.50 us  table.busy
                2       0    40 ns    40 ns     0 ns     0 ns    40 ns    40 ns    40 ns    40 ns  table.\\u001bodd [1 clamped]
                0       0     0 ns     0 ns      n/a      n/a      n/a      n/a      n/a      n/a  table.idle
            """);
  }
}

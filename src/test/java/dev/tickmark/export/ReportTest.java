package dev.tickmark.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.recording.read.Fixture;
import dev.tickmark.recording.table.Row;
import dev.tickmark.recording.table.View;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.SlowCall;
import dev.tickmark.region.Stats;
import dev.tickmark.region.StatsCodec;
import dev.tickmark.testing.Json;
import dev.tickmark.testing.Recordings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReportTest {
  private static final String HOSTILE = "=cmd|\"x\"\n\033[2J";

  @Test
  void everyFormatMarksSampledAndRemovedRows() throws IOException {
    Report report = report(View.ALL, Fixture.interval(1));

    assertThat(TextReport.of(report, Integer.MAX_VALUE))
        .contains(
            "a.B::hot() [sampled: 2 timed]",
            "a.B::hottest() [removed 2027-01-01T00:00:00Z: figures stop there]",
            "overhead 4.00%",
            "warning: Unmatched");
    assertThat(TextReport.of(report, 60)).contains("[sampled]", "[removed]");
    assertThat(CsvReport.of(report))
        .contains("\"a.B::hot()\",128,2,", ",false,2027-01-01T00:00:00Z,");
    Json regions = json(report).get("regions");
    assertThat(regions.named("hot()").number("timedCount")).isEqualTo(2);
    assertThat(regions.named("hottest").text("removedAt")).isEqualTo("2027-01-01T00:00:00Z");
  }

  @Test
  void whatWasNotMeasuredIsNullAndCountsAreExact() throws IOException {
    Json json = json(report(View.ALL, Fixture.interval(1)));

    for (String key : List.of("cpuNanos", "contextSwitches", "allocatedBytes")) {
      assertThat(json.get("regions").named("hot()").get(key).value()).isNull();
    }
    assertThat(json.get("regions").named("hottest").get("count").value()).isNull();
    assertThat(json.get("regions").named("::c").number("offCpuNanos")).isEqualTo(9_001_000 - 1005);
    assertThat(json.get("counters").named("broken").get("value").value()).isNull();
    assertThat(json.get("counters").named("rows").number("value"))
        .isEqualTo(9_007_199_254_740_993L);
  }

  @Test
  void aNameStaysText() throws IOException {
    Report report = report(View.ALL, Recordings.second(1, Stats.of(HOSTILE, 1)));

    assertThat(TextReport.of(report, Integer.MAX_VALUE)).contains("=cmd|\"x\"\\u000a\\u001b[2J");
    assertThat(CsvReport.of(report).lines())
        .hasSize(2)
        .last()
        .asString()
        .startsWith("\"'=cmd|\"\"x\"\"");
    assertThat(json(report).get("regions").items().get(0).text("name")).isEqualTo(HOSTILE);
  }

  @Test
  void aViewSortsFiltersAndLimits() {
    Interval interval =
        Recordings.second(
            1, Stats.of("db.Read", 5, 5, 5), Stats.of("db.write", 900), Stats.of("net", 70, 70));

    assertThat(report(View.ALL, interval).rows())
        .map(Row::name)
        .containsExactly("db.write", "net", "db.Read");
    assertThat(report(new View(View.column("COUNT"), "D*r", 5), interval).rows())
        .map(Row::name)
        .containsExactly("db.Read", "db.write");
    assertThat(TextReport.of(report(new View(null, "", 1), interval), 200))
        .contains("db.Read", "Showing 1 of 3");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> View.column("p98"))
        .withMessageContaining("p99.9");
  }

  @Test
  void hostsAreBrokenOutInEveryFormat() throws IOException {
    Interval fast = Recordings.second(1, Stats.of("r", 10, 10));
    Interval slow = Recordings.second(1, Stats.of("r", 90));
    Report report =
        report(View.ALL, fast, slow)
            .byHost(Map.of("a", summary(fast), "b", summary(slow)), View.ALL);

    assertThat(TextReport.of(report, Integer.MAX_VALUE))
        .containsSubsequence(" 110 ns", "host a", " 20 ns", "host b", " 90 ns");
    assertThat(CsvReport.of(report).lines())
        .map(line -> line.substring(0, 9))
        .containsExactly("host,name", "\"a\",\"r\",2", "\"b\",\"r\",1");
    assertThat(json(report).get("hosts").get("b").get("regions").named("r").number("maxNanos"))
        .isEqualTo(90);
  }

  @Test
  void slicesStayFewAndLoseNoCallInAnyOrder() {
    List<Interval> day =
        new ArrayList<>(Recordings.seconds(5000, second -> List.of(Stats.of("r", second))));
    Collections.shuffle(day, new Random(1));
    Slices slices = new Slices(100);

    day.forEach(slices::add);

    Collection<RegionStats> inOrder = slices.of("r").values();
    assertThat(inOrder).hasSizeBetween(50, 100).map(RegionStats::minNanos).isSorted();
    assertThat(inOrder.stream().mapToLong(RegionStats::count).sum()).isEqualTo(5000);
  }

  private static Summary summary(Interval... intervals) {
    Summary summary = new Summary();
    Stream.of(intervals).forEach(summary::add);
    return summary;
  }

  private static Report report(View view, Interval... intervals) {
    return Report.of(List.of(Recordings.header(1, "a")), summary(intervals), view);
  }

  private static Json json(Report report) throws IOException {
    return Json.parse(
        JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(JsonReport.of(report)));
  }

  @Test
  void aSlowCallIsShownOnceAndNotAgainForEachRegionAroundIt() {
    BiFunction<Long, List<String>, SlowCall> call =
        (nanos, enclosing) ->
            new SlowCall(
                Recordings.START,
                nanos,
                "cause " + nanos,
                "main",
                enclosing,
                List.of(),
                Map.of(),
                0,
                0);
    RegionStats outer =
        StatsCodec.with(Stats.of("outer", 990), List.of(), List.of(call.apply(990L, List.of())));
    RegionStats middle =
        StatsCodec.with(
            Stats.of("middle", 900), List.of(), List.of(call.apply(900L, List.of("outer"))));
    RegionStats inner =
        StatsCodec.with(
            Stats.of("inner", 300),
            List.of(),
            List.of(call.apply(300L, List.of("outer", "middle"))));

    String text =
        TextReport.of(
            report(View.ALL, Recordings.second(1, outer, middle, inner)), Integer.MAX_VALUE);

    assertThat(text).contains("cause 900", "cause 300").doesNotContain("cause 990");
  }
}

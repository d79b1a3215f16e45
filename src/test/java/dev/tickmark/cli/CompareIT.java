package dev.tickmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.read.Fixture;
import dev.tickmark.region.Measure;
import dev.tickmark.region.RegionStats;
import dev.tickmark.region.SlowCall;
import dev.tickmark.region.Stats;
import dev.tickmark.region.StatsCodec;
import dev.tickmark.testing.Json;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Recordings;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code diff}, and the pages of {@code diff} and {@code report}. */
class CompareIT {
  private static final String HOSTILE =
      "</script><img src=x onerror=alert(1)><!-- {{script}} $1 \u2028\"'";

  private final Random random = new Random(1);

  @TempDir Path folder;

  @Test
  void aGateFailsOnASlowdownButNotOnAWarmUp() throws IOException {
    write("base", Recordings.header(1, "a"), second -> 1000);
    write(
        "slow",
        new Header(2, Recordings.START, "a", 2, "A VM 25", "A CPU x 2", "tsc", 1, ""),
        second -> 1500);
    write("cold", Recordings.header(3, "a"), second -> second <= 15 ? 9000 : 1000);

    Outcome slow = run("diff", "base", "slow", "--fail-if", "p99>+10%");
    assertThat(slow.status()).isOne();
    assertThat(slow.stdout())
        .contains(
            "warning: The JDK differs: A VM 17, then A VM 25", "\nworse ", "FAILED p99>+10% in r: ")
        .doesNotContain("CPU differs");

    Json warm =
        Json.parse(
            run(
                    "diff",
                    "base",
                    "cold",
                    "--fail-if",
                    "p99>+10%",
                    "--warm-up",
                    "15s",
                    "--format",
                    "json")
                .succeeded()
                .stdout());
    assertThat(warm.get("regions").named("r").text("verdict")).isEqualTo("same");
    assertThat(warm.get("regions").named("r").number("newCount")).isEqualTo(15 * 2000);

    Outcome nothing = run("diff", "base", "slow", "--fail-if", "p99>+10%", "--filter", "misspelt");
    assertThat(nothing.status()).isEqualTo(2);
    assertThat(nothing.stderr()).contains("no region's name contains 'misspelt'");
  }

  @Test
  void theReportsPageSortsFiltersAndKeepsHostileNamesText() throws IOException {
    SlowCall slow =
        new SlowCall(
            Recordings.START,
            5,
            HOSTILE,
            HOSTILE,
            List.of(HOSTILE),
            List.of(HOSTILE),
            Map.of(),
            0,
            0);
    List<RegionStats> regions =
        new ArrayList<>(
            IntStream.range(0, 5000).mapToObj(i -> Stats.of("region " + i, i, i)).toList());
    regions.add(
        StatsCodec.with(
            Stats.of(HOSTILE, 0, 8),
            List.of(new Measure("cpu", 2, 2, 8), new Measure(HOSTILE, 1, 1, 1)),
            List.of(slow)));
    Recordings.write(
        folder.resolve("run"),
        Recordings.header(1, HOSTILE),
        List.of(
            Fixture.interval(1),
            Recordings.second(
                2, regions, List.of(new CounterValue(HOSTILE, Mode.DELTA, Reading.of(1L))))));

    Json page = page("IMG SRC", "report", "run", "--by-host");

    assertThat(page.get("first").items())
        .hasSize(100)
        .map(Json::value)
        .startsWith("a.B::c(int)", "region 4999");
    assertThat(page.get("byName").items())
        .map(Json::value)
        .startsWith(HOSTILE, "a.B::c(int)", "a.B::hot() [sampled: 2 timed]");
    assertThat(page.number("scrolled")).isGreaterThan(100);
    assertThat(page.get("filtered").items()).map(Json::value).containsExactly(HOSTILE);
    assertThat(page.text("text"))
        .contains(
            "1 of 5,004 regions",
            "25%",
            "off-cpu",
            "Slow calls",
            "Hosts",
            "db::load",
            "9,007,199,254,740,993");
  }

  @Test
  void theDiffsPageOverlaysBothRuns() throws IOException {
    write("base", Recordings.header(1, "a"), second -> 1000);
    write("fast", Recordings.header(2, "a"), second -> 500);

    assertThat(page("r", "diff", "base", "fast").text("text"))
        .contains("better", "base p99", "new p99", "new: fast");
  }

  private Json page(String filter, String... command) {
    run(Stream.concat(Stream.of(command), Stream.of("--format", "html", "-o", "page.html"))
            .toArray(String[]::new))
        .succeeded();
    Json page =
        Tools.node(
            "use-page.mjs",
            Tools.require("chromium").toString(),
            folder.resolve("page.html").toString(),
            filter);
    assertThat(page.get("troubles").items()).isEmpty();
    assertThat(page.number("injected")).isZero();
    assertThat(page.number("charts")).isEqualTo(2);
    return page;
  }

  private void write(String name, Header header, IntUnaryOperator median) throws IOException {
    Recordings.write(
        folder.resolve(name),
        header,
        Recordings.seconds(
            30, second -> List.of(Stats.logNormal("r", 2000, median.applyAsInt(second), random))));
  }

  private Outcome run(String... arguments) {
    return Jvm.commandLine().in(folder).run(arguments);
  }
}

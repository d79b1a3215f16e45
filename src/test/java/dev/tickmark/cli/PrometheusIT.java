package dev.tickmark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.acme.shop.Latencies;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Json;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Tools;
import dev.tickmark.testing.Web;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real Prometheus scrapes two JVMs: one through its agent, and one through {@code serve}. */
class PrometheusIT {
  private static final String NATIVE = "sum(tickmark_region_duration_seconds{region='request'})";
  private static final String CLASSIC =
      "sum by (le) (tickmark_region_duration_seconds_bucket{region='request'})";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theFleetsCountAndPercentileAgreeWithTheReport(boolean nativeHistograms) throws IOException {
    Jvm app = Jvm.withLibrary(Latencies.class).in(folder);
    try (Child fast = app.agent("prometheus=0,interval=50ms,output=fast.tmk").start("300");
        Child serve = Jvm.commandLine().in(folder).start("serve", "--prometheus", "0", "slow.tmk");
        Child slow = app.agent("interval=50ms,output=slow.tmk").start("900");
        Child prometheus =
            startPrometheus(nativeHistograms, Web.awaitUrl(fast), Web.awaitUrl(serve))) {
      Pattern listening = Pattern.compile("Listening on\" address=(\\S+)");
      prometheus.await("its port", () -> listening.matcher(prometheus.stderr()).find());
      String address =
          listening.matcher(prometheus.stderr()).results().findFirst().orElseThrow().group(1);
      String count =
          nativeHistograms
              ? "histogram_count(" + NATIVE + ")"
              : "sum(tickmark_region_duration_seconds_count)";
      prometheus.await("both JVMs' calls", () -> query(address, count) == 20_000);
      double p99 =
          1e9
              * query(
                  address,
                  "histogram_quantile(0.99, " + (nativeHistograms ? NATIVE : CLASSIC) + ")");
      fast.closeInput();
      slow.closeInput();
      fast.awaitExit().succeeded();
      slow.awaitExit().succeeded();

      Json region =
          Json.parse(
                  Jvm.commandLine()
                      .in(folder)
                      .run("report", "fast.tmk", "slow.tmk", "--format", "json")
                      .stdout())
              .get("regions")
              .named("request");
      assertThat(region.number("count")).isEqualTo(20_000);
      // A classic bucket is 2 or 2.5 times as wide as the last; a native one, 2.2%.
      assertThat(p99)
          .isCloseTo(
              (double) region.number("p99Nanos"), withinPercentage(nativeHistograms ? 3 : 50));
    }
  }

  private Child startPrometheus(boolean nativeHistograms, String... urls) throws IOException {
    List<String> targets =
        Stream.of(urls).map(url -> "'" + URI.create(url).getAuthority() + "'").toList();
    Files.writeString(
        folder.resolve("prometheus.yml"),
        "{global: {scrape_interval: 500ms}, scrape_configs: [{job_name: fleet, static_configs: [{targets: "
            + targets
            + "}]}]}");
    List<String> command =
        new ArrayList<>(
            List.of(
                Tools.require("prometheus").toString(),
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=127.0.0.1:0"));
    if (nativeHistograms) {
      command.add("--enable-feature=native-histograms");
    }
    return Child.start(
        new ProcessBuilder(command).directory(folder.toFile()), Duration.ofMinutes(1));
  }

  private static double query(String address, String query) {
    try {
      Json answer =
          Json.parse(
              Web.get(
                  "http://" + address + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8)));
      return answer.get("data").get("result").items().stream()
          .mapToDouble(
              sample -> Double.parseDouble(sample.get("value").items().get(1).value().toString()))
          .sum();
    } catch (IOException notReady) {
      return Double.NaN;
    }
  }
}

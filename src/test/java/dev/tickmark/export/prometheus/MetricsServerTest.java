package dev.tickmark.export.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Interval;
import dev.tickmark.recording.read.Fixture;
import dev.tickmark.region.Stats;
import dev.tickmark.testing.Recordings;
import dev.tickmark.testing.Web;
import dev.tickmark.text.Quantities;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetricsServerTest {
  private final Metrics metrics = new Metrics();
  private MetricsServer server;

  @BeforeEach
  void start() throws IOException {
    server = MetricsServer.start(Quantities.address("0"), metrics);
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void aLonePortIsOnLoopbackAndRegionsAreHistogramsInSeconds() throws IOException {
    metrics.add(
        Recordings.header(1, "a"), Recordings.second(1, Stats.of("say \"\\\n", 0, 200, 400)));
    metrics.add(Recordings.header(2, "b"), Fixture.interval(1));

    assertThat(server.url()).startsWith("http://127.0.0.1:");
    String labels = "{region=\"say \\\"\\\\\\n\"";
    assertThat(scrape().lines())
        .contains(
            "tickmark_region_duration_seconds_bucket" + labels + ",le=\"1.0E-7\"} 1",
            "tickmark_region_duration_seconds_bucket" + labels + ",le=\"2.5E-7\"} 2",
            "tickmark_region_duration_seconds_count" + labels + "} 3",
            "tickmark_region_duration_seconds_sum" + labels + "} 6.0E-7",
            "tickmark_region_calls_total{region=\"a.B::hot()\"} 128.0",
            "tickmark_region_timed_calls_total{region=\"a.B::hot()\"} 2.0",
            "tickmark_region_measure_total{measure=\"cpu\",region=\"a.B::c(int)\"} 1.005E-6",
            "tickmark_region_removed_timestamp_seconds{region=\"a.B::hottest()\"} 1.7987616E9");
  }

  @Test
  void countersFollowTheNamingRulesAndLevelsBelongToTheirJvm() throws IOException {
    add(
        1,
        counter("cache::hitCount", Mode.DELTA, 2),
        counter("cache.hit", Mode.DELTA, 7),
        counter("q::size", Mode.INSTANT, 5),
        counter("open", Mode.DELTA, 3));
    add(
        2,
        counter("cache::hitCount", Mode.DELTA, 1),
        counter("q::size", Mode.INSTANT, 6),
        counter("open", Mode.DELTA, -1),
        counter("\u00e9", Mode.DELTA, 4));

    assertThat(scrape().lines().filter(line -> !line.startsWith("#")))
        .containsExactlyInAnyOrder(
            "tickmark_counter_cache_hit_total{counter=\"cache::hitCount\"} 3.0",
            "tickmark_counter_cache_hit_total{counter=\"cache.hit\"} 7.0",
            "tickmark_counter_total{counter=\"\u00e9\"} 4.0",
            "tickmark_gauge_open{counter=\"open\"} 2.0",
            "tickmark_gauge_q_size{counter=\"q::size\",host=\"a\",pid=\"1\"} 5.0",
            "tickmark_gauge_q_size{counter=\"q::size\",host=\"a\",pid=\"2\"} 6.0");
  }

  @Test
  void scrapersThatStallHoldUpNeitherIntervalsNorOtherScrapers() throws IOException {
    Interval large =
        Recordings.second(
            1,
            IntStream.range(0, 3000).mapToObj(i -> Stats.of("region " + i, i)).toList(),
            List.of());
    metrics.add(Recordings.header(1, "a"), large);
    List<Socket> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < 6; i++) {
        Socket socket =
            new Socket(InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort());
        stalled.add(socket);
        socket.getOutputStream().write("GET /metrics HTTP/1.1\r\n\r\n".getBytes(UTF_8));
        assertThat(socket.getInputStream().read()).isEqualTo('H');
      }
      metrics.add(Recordings.header(1, "a"), large);

      assertThat(scrape()).contains("tickmark_region_calls_total{region=\"region 2999\"} 2.0");
    } finally {
      for (Socket socket : stalled) {
        socket.close();
      }
    }
  }

  @Test
  void aTakenPortAndAnUnknownPathAreRefused() {
    String port = Integer.toString(URI.create(server.url()).getPort());

    assertThatIOException()
        .isThrownBy(() -> MetricsServer.start(Quantities.address(port), metrics))
        .withMessageContaining("127.0.0.1:" + port);
    assertThatThrownBy(() -> Web.get(server.url() + "/more"))
        .isInstanceOf(FileNotFoundException.class);
  }

  private void add(long pid, CounterValue... counters) {
    metrics.add(
        Recordings.header(pid, "a"),
        Interval.of(Instant.now(), 0, 1_000_000_000, List.of(), List.of(counters)));
  }

  private static CounterValue counter(String name, Mode mode, long value) {
    return new CounterValue(name, mode, Reading.of(value));
  }

  private String scrape() throws IOException {
    return Web.get(server.url());
  }
}

package dev.tickmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.Peer;
import dev.tickmark.region.Stats;
import dev.tickmark.testing.Artifacts;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Json;
import dev.tickmark.testing.Jvm;
import dev.tickmark.testing.Outcome;
import dev.tickmark.testing.Paje;
import dev.tickmark.testing.Recordings;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.HistogramLogProcessor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportIT {
  @TempDir Path folder;

  @Test
  void thePingPongHasItsRanksStatesAndLinksGroupedOrNot() {
    Jvm.example("PingPong").in(folder).run("a.tmk").succeeded();

    Paje ungrouped = Paje.dump(export("paje", "a.tmk", "--ungrouped"));
    assertThat(ungrouped.select("Container", 1, 2, 6))
        .containsExactlyInAnyOrder(
            "0 0 0", "0 MPI rank-0", "0 MPI rank-1", "0 MPI rank-2", "0 MPI rank-3");
    assertThat(ungrouped.select("State", 2)).hasSize(28).containsOnly("MPI_STATE");
    assertThat(ungrouped.select("Link", 1, 2, 5)).hasSize(8).containsOnly("0 MPI_LINK 0.000050000");

    Paje grouped = Paje.dump(export("paje", "a.tmk"));
    assertThat(grouped.select("Container", 1, 2, 6))
        .hasSize(14)
        .contains("0 HOST host-2", "host-2 MPI rank-2", "0 LINK link-2", "0 ROUTER router");
    assertThat(grouped.of("State")).containsExactlyInAnyOrderElementsOf(ungrouped.of("State"));
    assertThat(grouped.of("Link")).isEqualTo(ungrouped.of("Link"));

    Json chrome = Tools.node("read-chrome-trace.mjs", export("chrome", "a.tmk").toString());
    assertThat(chrome.get("slices").items()).map(Json::value).contains("rank-1 0 PMPI_Recv 1050");
    assertThat(chrome.get("flows").items())
        .map(Json::value)
        .hasSize(8)
        .contains("rank-0 > rank-1", "rank-3 > rank-2");
  }

  @Test
  void aSimulationGivesTheSameBytesInEveryRunAndLocale() throws IOException {
    Jvm.example("PingPong").in(folder).run("a.tmk").succeeded();
    Jvm.example("PingPong")
        .in(folder)
        .options("-Dtickmark.clock=nanotime")
        .run("b.tmk")
        .succeeded();
    Jvm german = Jvm.commandLine().in(folder).options("-Duser.language=de", "-Duser.country=DE");

    for (String format : List.of("paje", "chrome")) {
      assertThat(german.run("export", "--format", format, "b.tmk").succeeded().stdout())
          .isEqualTo(Files.readString(export(format, "a.tmk")));
    }
  }

  @Test
  void twoJvmsThatTalkShareATimelineThoughOneIsKilled() {
    Jvm peer = Jvm.withLibrary(Peer.class).in(folder);
    String options =
        "methods=com.acme.shop.Peer::send;com.acme.shop.Peer::receive,budget=off,trace=true,interval=50ms,output=";
    try (Child server = peer.agent(options + "server.tmk").start()) {
      peer.agent(options + "client.tmk").run(server.awaitLine("")).succeeded();
      Recordings.await(
          server,
          folder.resolve("server.tmk"),
          summary ->
              summary.counters().stream().anyMatch(counter -> counter.value().longValue() > 0));
      Instant served = Instant.now();
      Recordings.await(
          server, folder.resolve("server.tmk"), summary -> summary.end().isAfter(served));
    }

    Outcome both = tickmark("export", "--format", "paje", "client.tmk", "server.tmk", "-o", "both");
    assertThat(both.stderr()).contains("server.tmk has no end").doesNotContain("one end");
    Paje paje = Paje.dump(folder.resolve("both"));
    assertThat(paje.select("Container", 2))
        .containsExactly("0", "HOST", "PROCESS", "THREAD", "PROCESS", "THREAD");
    assertThat(paje.states()).hasSize(4 * Peer.ROUND_TRIPS);
    assertThat(paje.select("Link", 5))
        .hasSize(2 * Peer.ROUND_TRIPS)
        .noneMatch(duration -> duration.startsWith("-"));
    assertThat(paje.select("Variable", 2, 7)).endsWith("peer::served 50");

    Paje half = Paje.dump(export("paje", "client.tmk"));
    assertThat(half.of("Link")).isEmpty();
    assertThat(half.of("Event")).hasSize(2 * Peer.ROUND_TRIPS);

    Json chrome =
        Tools.node(
            "read-chrome-trace.mjs", export("chrome", "client.tmk", "server.tmk").toString());
    assertThat(chrome.get("flows").items()).hasSize(2 * Peer.ROUND_TRIPS);
    assertThat(chrome.text("slices"))
        .containsPattern("main #\\d+ 0 com.acme.shop.Peer::send")
        .containsPattern("main #\\d+ 1 reply");
    assertThat(chrome.get("counters").items()).map(Json::value).endsWith("peer::served 50");
  }

  @Test
  void hdrHistogramsOwnProcessorReadsTheLog() throws IOException {
    Recordings.write(
        folder.resolve("run.tmk"),
        Recordings.header(1, "a"),
        Recordings.seconds(
            10,
            second ->
                List.of(
                    Stats.repeated("a.B::c(int, long)", 100, second * 1_000_000L),
                    Stats.of("a.B::c(int;long)", 1))));
    Jvm processor =
        Jvm.launching(
            "-cp",
            Artifacts.locationOf(HistogramLogProcessor.class).toString(),
            HistogramLogProcessor.class.getName());

    String all =
        processor
            .run("-tag", "a.B::c(int;long)", "-i", export("hlog", "run.tmk").toString())
            .succeeded()
            .stdout();
    String window =
        processor
            .run(
                "-tag",
                "a.B::c(int;long)",
                "-i",
                export("hlog", "run.tmk", "--from", "1.5s", "--to", "3.5s").toString())
            .succeeded()
            .stdout();

    assertThat(all)
        .containsPattern("Mean += +5\\.50")
        .containsPattern("Max += +10\\.00.*Total count += +1000]");
    assertThat(window).containsPattern("Max += +4\\.00.*Total count += +300]");
  }

  private Path export(String format, String... arguments) {
    List<String> command = new ArrayList<>(List.of("export", "--format", format, "-o", format));
    command.addAll(List.of(arguments));
    tickmark(command.toArray(String[]::new));
    return folder.resolve(format);
  }

  private Outcome tickmark(String... arguments) {
    return Jvm.commandLine().in(folder).run(arguments).succeeded();
  }
}

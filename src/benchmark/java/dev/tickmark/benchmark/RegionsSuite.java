package dev.tickmark.benchmark;

import static dev.tickmark.benchmark.Comparison.decimal;

import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** Regions against their peers and the floor, and the costs that have no peer. */
final class RegionsSuite {
  private static final int FIRST_JDK_WITH_VIRTUAL_THREADS = 21;

  private enum Load {
    ONE_THREAD("one region, one thread", 1, "PLATFORM"),
    TWO_THREADS("one region, two threads", 2, "PLATFORM"),
    MANY_REGIONS("1,000 regions, one thread", 1, "PLATFORM"),
    VIRTUAL_THREADS("one region, two virtual threads", 2, "VIRTUAL");

    final String title;
    final int threads;
    final String executor;

    Load(String title, int threads, String executor) {
      this.title = title;
      this.threads = threads;
      this.executor = executor;
    }
  }

  private final Lab lab;

  private RegionsSuite(Lab lab) {
    this.lab = lab;
  }

  static void run(Lab lab) {
    var suite = new RegionsSuite(lab);
    for (Load load : Load.values()) {
      if (load != Load.VIRTUAL_THREADS || lab.feature() >= FIRST_JDK_WITH_VIRTUAL_THREADS) {
        suite.compareWithPeers(load);
      }
    }
    suite.printOtherCosts();
  }

  private void compareWithPeers(Load load) {
    boolean many = load == Load.MANY_REGIONS;
    Map<Peer, Score> peers = new EnumMap<>(Peer.class);
    for (Peer peer : Peer.values()) {
      var trial = trial(load, PeerBenchmark.class, many ? "many" : "one");
      peers.put(peer, lab.measure(trial.jvmArgsAppend("-Dpeer=" + peer)));
    }
    double fastestNanos = peers.values().stream().mapToDouble(Score::nanos).min().orElseThrow();

    var table = new Comparison(load.title, "the fastest peer", fastestNanos);
    table.add("Region.start and stop", region(load, many ? "startStopMany" : "startStop"));
    table.add("Region.enter", region(load, many ? "enterMany" : "enter"));
    if (load == Load.ONE_THREAD) {
      table.add("each stage of a chain of four", region(load, "chain"));
      table.addFloor("two ordered reads in C", 2 * lab.floorNanos("ordered"));
    }
    peers.forEach((peer, score) -> table.add("nanoTime + " + peer.label, score));
    table.print();
  }

  private void printOtherCosts() {
    Table table =
        new Table(
            List.of(
                Column.text("other costs"),
                Column.figure("ns"),
                Column.figure("sd"),
                Column.figure("bytes")));
    Score empty = switchedOff("empty");
    table.add(
        row("off, net of an empty loop: start and stop", switchedOff("startStop").minus(empty)));
    table.add(row("off, net of an empty loop: enter", switchedOff("enter").minus(empty)));
    table.add(row("Region.recordNanos", region(Load.ONE_THREAD, "recordNanos")));
    table.add(row("a snapshot of 1,000 busy regions", snapshot(1_000)));
    table.add(row("a snapshot of 10,000 busy regions", snapshot(10_000)));
    System.out.print("\n" + table);
  }

  private static List<String> row(String name, Score score) {
    int places = score.nanos() < 1_000 ? 2 : 0;
    return List.of(
        name,
        decimal(score.nanos(), places),
        decimal(score.deviationNanos(), places),
        decimal(score.bytes(), 0));
  }

  private Score region(Load load, String method) {
    return lab.measure(trial(load, RegionBenchmark.class, method));
  }

  private Score switchedOff(String method) {
    return lab.measure(lab.trial(RegionBenchmark.class, method).param("enabled", "false"));
  }

  private Score snapshot(int regions) {
    return lab.measure(
        lab.trial(SnapshotBenchmark.class, "take").param("regions", Integer.toString(regions)));
  }

  private ChainedOptionsBuilder trial(Load load, Class<?> benchmark, String method) {
    return lab.trial(benchmark, method)
        .threads(load.threads)
        .jvmArgsPrepend("-Djmh.executor=" + load.executor);
  }
}

package dev.tickmark.benchmark;

import static dev.tickmark.benchmark.Comparison.decimal;

import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import dev.tickmark.text.Units;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import org.openjdk.jmh.util.ListStatistics;

/**
 * The longest stall of a busy thread while something is done to its JVM, and how long that takes.
 */
final class DisturbanceSuite {
  private interface Action {
    void run() throws IOException, InterruptedException;
  }

  private final Table table =
      new Table(
          List.of(
              Column.text("a busy thread feels"),
              Column.figure("regions"),
              Column.figure("takes, ms"),
              Column.figure("longest stall, ms"),
              Column.figure("worst of all")));
  private final Lab lab;

  private DisturbanceSuite(Lab lab) {
    this.lab = lab;
  }

  static void run(Lab lab) {
    DisturbanceSuite suite = new DisturbanceSuite(lab);
    for (int regions : new int[] {100, 10_000}) {
      Lab.inFolder(folder -> suite.disturb(regions));
    }
    System.out.print("\n" + suite.table);
  }

  private void disturb(int regions) throws IOException, InterruptedException {
    Process plain = start(regions, "-XX:+EnableDynamicAgentLoading");
    add("nothing", regions, plain, "", () -> Thread.sleep(500));
    add("ten snapshots", regions, plain, "snapshot", () -> {});
    add(
        "top, for a second",
        regions,
        plain,
        "",
        () ->
            lab.seconds(
                "top", "" + plain.pid(), "-m", BusyHost.class.getName() + "::call", "-d", "1s"));
    plain.destroy();

    int port = freePort();
    Process served = start(regions, "-javaagent:" + Lab.JAR + "=prometheus=" + port);
    add(
        "a scrape, as text",
        regions,
        served,
        "",
        () -> {
          try (InputStream in = URI.create("http://127.0.0.1:" + port).toURL().openStream()) {
            in.transferTo(OutputStream.nullOutputStream());
          }
        });
    served.destroy();
  }

  private Process start(int regions, String option) throws IOException, InterruptedException {
    List<String> command = lab.command(BusyHost.class, Integer.toString(regions));
    command.addAll(1, List.of(option, "-Xms1g", "-Xmx1g", "-XX:+UseG1GC"));
    Process host =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Thread.sleep(3000);
    return host;
  }

  /** Adds the medians of a few tries, and the worst stall, which is mostly the first's. */
  private void add(String name, int regions, Process host, String line, Action action)
      throws IOException, InterruptedException {
    var millis = new ListStatistics();
    var stalls = new ListStatistics();
    for (int i = 0; i < (lab.quick() ? 1 : 5); i++) {
      var unusedEarlierStall = ask(host, "");
      long start = System.nanoTime();
      action.run();
      stalls.addValue(ask(host, line));
      millis.addValue((double) (System.nanoTime() - start) / 1e6);
    }
    table.add(
        List.of(
            name,
            Units.count(regions),
            decimal(millis.getPercentile(50), 0),
            decimal(stalls.getPercentile(50), 1),
            decimal(stalls.getMax(), 1)));
  }

  private static double ask(Process host, String line) throws IOException {
    host.outputWriter().append(line).append('\n').flush();
    return Double.parseDouble(host.inputReader().readLine()) / 1000;
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}

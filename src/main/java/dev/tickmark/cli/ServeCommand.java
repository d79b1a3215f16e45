package dev.tickmark.cli;

import dev.tickmark.export.prometheus.Metrics;
import dev.tickmark.export.prometheus.MetricsServer;
import dev.tickmark.recording.format.Parts;
import dev.tickmark.recording.read.Tail;
import dev.tickmark.text.Quantities;
import dev.tickmark.text.Units;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "serve",
    description =
        "Serves recordings to Prometheus, following them as they grow and rotate, until Ctrl-C.")
final class ServeCommand implements Callable<Integer> {
  private static final long POLL_MILLIS = 500;

  @Parameters(
      paramLabel = "FILE_OR_FOLDER",
      arity = "1..*",
      description = "A recording, or a folder of them. All are summed.")
  private List<Path> places = List.of();

  @Option(
      names = {"--prometheus", "--listen"},
      paramLabel = "[HOST:]PORT",
      description = "Where to listen; on loopback if it is only a port. Default: 9404.")
  private String address = "9404";

  @Override
  public Integer call() throws Exception {
    InetSocketAddress listen = Quantities.address(address);
    for (Path place : places) {
      if (Files.isRegularFile(place)
          && Files.size(place) > 0
          && Files.isReadable(place)
          && !Parts.isRecording(place)) {
        throw new IOException(place + " is not a Tickmark recording");
      } else if (!Files.exists(place)) {
        tell(place + " does not exist yet; waiting for it");
      }
    }
    Metrics metrics = new Metrics();
    Tail tail = new Tail(places);
    Set<String> told = new HashSet<>();
    Runnable catchUp =
        () -> tail.read(metrics::add).stream().filter(told::add).forEach(ServeCommand::tell);
    catchUp.run(); // first, or a scraper would see the whole past arrive as a burst of calls
    try (MetricsServer server = MetricsServer.start(listen, metrics)) {
      System.err.println("Serving " + server.url());
      CountDownLatch stop = new CountDownLatch(1);
      return GracefulStop.run(
          stop::countDown,
          () -> {
            while (!stop.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
              catchUp.run();
            }
            return Main.OK;
          });
    }
  }

  private static void tell(String problem) {
    System.err.println("tickmark: " + Units.printable(problem));
  }
}

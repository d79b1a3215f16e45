package dev.tickmark.soak;

import com.acme.soak.Service;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * What {@code scripts/soak} runs. It takes a folder, the seconds of load and the number of kills.
 */
public final class Soak {
  static final String METHOD = "com.acme.soak.Work::once()";
  static final String PLUGIN = "com.acme.shop.Plugins$Plugin::run()";

  private Soak() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    Duration length = Duration.ofSeconds(Long.parseLong(arguments[1]));
    List<Callable<String>> loads = new ArrayList<>();
    for (String collector : List.of("G1", "Z", "Serial")) {
      loads.add(new LongLoad(Files.createDirectory(folder.resolve(collector)), collector, length));
    }
    ExecutorService together = Executors.newCachedThreadPool();
    try {
      for (Future<String> load : together.invokeAll(loads)) {
        System.out.println(load.get());
      }
    } finally {
      together.shutdown();
    }
    System.out.println(Faults.killAtRandom(folder, Integer.parseInt(arguments[2])));
    System.out.println(Faults.fillTheDisk(folder));
  }

  static Jvm service(Path folder, String options) {
    return Jvm.withLibrary(Service.class)
        .agent("methods=" + METHOD + ";" + PLUGIN + ",budget=off,trace=true," + options)
        .options("--enable-native-access=ALL-UNNAMED", "-Xmx256m")
        .in(folder);
  }

  /** Has the service stop working, and returns the count that each region must have. */
  static Map<String, Long> rest(Child service) {
    service.writeLine("rest");
    String[] done = service.awaitLine("done").split(" ", -1);
    return Map.of(
        "work",
        Long.valueOf(done[1]),
        METHOD,
        Long.valueOf(done[1]),
        PLUGIN,
        Long.valueOf(done[2]));
  }
}

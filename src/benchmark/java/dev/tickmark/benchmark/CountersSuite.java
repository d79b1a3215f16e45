package dev.tickmark.benchmark;

import java.util.List;
import java.util.function.BiFunction;

/** Counters and measures against their peers. */
final class CountersSuite {
  private CountersSuite() {}

  static void run(Lab lab) {
    for (int threads = 1; threads <= 2; threads++) {
      Score adder = lab.measure(lab.trial(CounterBenchmark.class, "longAdder").threads(threads));
      Score micrometer =
          lab.measure(lab.trial(CounterBenchmark.class, "micrometer").threads(threads));
      var table =
          new Comparison(
              "an increment, threads: " + threads,
              "the fastest peer",
              Math.min(adder.nanos(), micrometer.nanos()));
      table.add(
          "Counter", lab.measure(lab.trial(CounterBenchmark.class, "tickmark").threads(threads)));
      table.add(
          "a field that no other thread sees",
          lab.measure(lab.trial(CounterBenchmark.class, "field").threads(threads)));
      table.add("LongAdder", adder);
      table.add("Micrometer", micrometer);
      table.print();
    }
    measures(lab);
    switches(lab);
    System.out.printf(
        "%nCPU time against the kernel's, over a mixed load: %+.3f%%%n",
        Double.valueOf(lab.java(MixedLoad.class, lab.quick() ? "5000" : "100000")));
  }

  private static void measures(Lab lab) {
    Score peer = lab.measure(lab.trial(MeasureBenchmark.class, "threadMxBean"));
    var table = new Comparison("a measured region", "ThreadMXBean", peer.nanos());
    for (String measure :
        List.of("none", "cpu", "slow", "storm", "alloc", "db::rows", "page-faults")) {
      table.add(
          "enter: " + measure,
          lab.measure(lab.trial(MeasureBenchmark.class, "enter").param("measure", measure)));
    }
    table.add(
        "start and stop: cpu",
        lab.measure(lab.trial(MeasureBenchmark.class, "startStop").param("measure", "cpu")));
    table.add("nanoTime + ThreadMXBean", peer);
    table.print();
  }

  private static void switches(Lab lab) {
    BiFunction<String, String, Score> crowded =
        (method, measure) ->
            lab.measure(
                lab.trial(MeasureBenchmark.class, method)
                    .param("measure", measure)
                    .threads(3 * Runtime.getRuntime().availableProcessors()));
    Score kernel = crowded.apply("switchingAskingTheKernel", "none");
    var table =
        new Comparison("a switch in each call, three threads a core", "the kernel", kernel.nanos());
    table.add("no measure", crowded.apply("switching", "none"));
    table.add("cpu", crowded.apply("switching", "cpu"));
    table.add("asking the kernel", kernel);
    table.print();
  }
}

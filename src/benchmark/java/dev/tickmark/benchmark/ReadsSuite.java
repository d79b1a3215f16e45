package dev.tickmark.benchmark;

/** The clock's reads against {@code System.nanoTime} and the floor. */
final class ReadsSuite {
  private ReadsSuite() {}

  static void run(Lab lab) {
    double orderedFloorNanos = lab.floorNanos("ordered");
    for (int threads = 1; threads <= 2; threads++) {
      Score nanoTime = measure(lab, "nanoTime", threads);
      String title = threads == 1 ? "a read, one thread" : "a read, two threads";
      var reads = new Comparison(title, "nanoTime", nanoTime.nanos());
      reads.add("System.nanoTime", nanoTime);
      reads.add("Cycles.now", measure(lab, "ordered", threads));
      reads.add("Cycles.nowUnordered", measure(lab, "unordered", threads));
      reads.add("Cycles.micros", measure(lab, "micros", threads));
      if (threads == 1) {
        reads.addFloor("an ordered read in C", orderedFloorNanos);
        reads.addFloor("an unordered read in C", lab.floorNanos("unordered"));
      }
      reads.print();
    }

    Score nanoTime = measure(lab, "nanoTimeDuration", 1);
    var durations = new Comparison("a duration in nanoseconds", "nanoTime", nanoTime.nanos());
    durations.add("System.nanoTime twice", nanoTime);
    durations.add("Cycles.now twice, and toNanos", measure(lab, "cyclesDuration", 1));
    durations.addFloor("two ordered reads in C", 2 * orderedFloorNanos);
    durations.print();
  }

  private static Score measure(Lab lab, String method, int threads) {
    int forks = lab.quick() ? 1 : 3;
    return lab.measure(lab.trial(ReadBenchmark.class, method).threads(threads).forks(forks));
  }
}

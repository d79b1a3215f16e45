package dev.tickmark.counter.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tickmark.clock.ThreadCpuClock;
import dev.tickmark.counter.EventSet;
import dev.tickmark.counter.Reading;
import dev.tickmark.counter.Readings;
import dev.tickmark.platform.PerfShim;
import dev.tickmark.testing.Child;
import dev.tickmark.testing.Tools;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real kernel, against {@code perf stat} where that can count the same thing. */
class KernelEventsTest {
  @TempDir Path folder;

  @Test
  void softwareEventsAgreeWithPerfStat() throws IOException {
    Runnable work =
        () -> {
          Work.touchPages(folder, 3000);
          IntStream.range(0, 1000).forEach(i -> Work.sleep());
        };
    List<String> names = new ArrayList<>(List.of("page-faults", "page-faults:u", "minor-faults:u"));
    if (Meter.unavailableReason("cpu-migrations") == null) {
      names.add("context-switches"); // otherwise perf counts in user mode, and reads 0
    }
    assertAgreement(names, work, 5);
  }

  @Test
  void cpuTimeAgreesWithPerfStat() throws IOException {
    Runnable work =
        () -> {
          for (long start = ThreadCpuClock.nanos();
              ThreadCpuClock.nanos() - start < 500_000_000; ) {
            Work.spin(100_000);
          }
        };
    // perf's clock also runs while a hypervisor has taken the CPU.
    assertAgreement(List.of("task-clock"), work, 25);
  }

  @Test
  void hardwareEventsAgreeWithPerfStat() throws IOException {
    Work.requirePerf();
    String reason = Meter.unavailableReason("instructions:u");
    assumeTrue(reason == null, "This test needs hardware counters, but " + reason);
    assertAgreement(List.of("instructions:u", "branches:u"), () -> Work.spin(500_000_000), 10);
  }

  @Test
  void aRealPageOfASoftwareEventRefusesADirectRead() {
    Work.requirePerf();
    int descriptor =
        PerfOpener.SYSTEM.openBriefly(PerfEvent.DUMMY, PerfShim.NO_LEADER).descriptor();
    PerfShim.SYSTEM.enable(descriptor);
    ByteBuffer page = PerfPage.map(PerfShim.SYSTEM, descriptor);
    PerfShim.SYSTEM.close(descriptor);
    int before = PerfPage.lock(page);
    Work.sleep();
    assertThat(PerfPage.lock(page)).isGreaterThan(before);
    assertThat(PerfPage.tryRead(page, PerfShim.SYSTEM, new PerfCount())).isFalse();
    PerfShim.SYSTEM.blank(page);
    assertThat(PerfPage.lock(page)).isZero();
    PerfShim.SYSTEM.unmap(page);
  }

  private static void assertAgreement(List<String> names, Runnable work, int percent)
      throws IOException {
    Work.requirePerf();
    String thread = Files.readSymbolicLink(Path.of("/proc/thread-self")).getFileName().toString();
    var command =
        new ProcessBuilder(
            Tools.require("perf").toString(),
            "stat",
            "-x,",
            "-e",
            String.join(",", names),
            "-t",
            thread,
            "--",
            "sh",
            "-c",
            "echo counting; read line");
    command.environment().put("LC_ALL", "C");
    try (EventSet events = EventSet.of(names.toArray(String[]::new)).start();
        Child perf = Child.start(command, Duration.ofMinutes(1))) {
      // This thread must do little but the work while perf counts it, so another waits for perf.
      Readings.onThreads(1, () -> perf.awaitLine("counting"));
      events.reset();
      work.run();
      Map<String, Reading> ours = events.stop();
      AtomicReference<String> output = new AtomicReference<>();
      Readings.onThreads(
          1,
          () -> {
            perf.writeLine("");
            output.set(perf.awaitExit().stderr());
          });
      List<String> rows = output.get().lines().filter(row -> row.matches("[0-9.]+,.*")).toList();
      assertThat(rows).as(output.get()).hasSameSizeAs(names);
      for (int i = 0; i < names.size(); i++) {
        String[] cells = rows.get(i).split(",", -1);
        double theirs = Double.parseDouble(cells[0]) * (cells[1].equals("msec") ? 1e6 : 1);
        assertThat(ours.get(names.get(i)).doubleValue())
            .as(names.get(i))
            .isCloseTo(theirs, withinPercentage(percent));
      }
    }
  }
}

package dev.tickmark.counter.system;

import dev.tickmark.clock.Cycles;
import dev.tickmark.testing.Tools;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Loads of known kinds, and what the process holds of the kernel's. */
final class Work {
  static final Meter CPU_AND_SWITCHES = Meter.of(List.of("cpu", "context-switches"));

  private Work() {}

  static void spin(long nanos) {
    for (long start = System.nanoTime(); System.nanoTime() - start < nanos; ) {
      Thread.onSpinWait();
    }
  }

  /** Leaves the CPU at least once. */
  static void sleep() {
    for (long before = Figure.SWITCHES.read(); Figure.SWITCHES.read() == before; ) {
      LockSupport.parkNanos(20_000);
    }
  }

  static long[] measure(Meter meter, Runnable work) {
    long[] values = new long[meter.width()];
    meter.start(Cycles.now(), values);
    work.run();
    meter.stop(Cycles.now(), values);
    return values;
  }

  /** Makes enough quick calls to be worth watching, and returns whether this thread now is. */
  static boolean earnWatch() {
    for (int i = 0; i < WatchBalance.FULL && !isWatched(); i++) {
      measure(CPU_AND_SWITCHES, () -> {});
    }
    return isWatched();
  }

  static boolean isWatched() {
    return ThreadMeter.TABLE.current().isWatched();
  }

  /** Takes one fault for each page, by writing to a private mapping of an empty file. */
  static void touchPages(Path folder, int pages) {
    int pageBytes = 1 << 16; // the largest that Linux uses
    try (var file = new RandomAccessFile(folder.resolve("pages").toFile(), "rw")) {
      file.setLength((long) pages * pageBytes);
      ByteBuffer memory = file.getChannel().map(FileChannel.MapMode.PRIVATE, 0, file.length());
      for (int page = 0; page < pages; page++) {
        memory.put(page * pageBytes, (byte) 1);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static long perfMappings() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/self/maps"))) {
      return lines.filter(line -> line.contains("perf_event")).count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static long perfDescriptors() {
    return Stream.of(new File("/proc/self/fd").listFiles()).filter(Work::isPerf).count();
  }

  private static boolean isPerf(File descriptor) {
    try {
      return Files.readSymbolicLink(descriptor.toPath()).toString().contains("perf_event");
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }

  static void requirePerf() {
    Tools.requireShim();
    String failure = PerfOpener.SYSTEM.probe(PerfEvent.DUMMY).failure();
    Tools.require(failure == null, "perf events, but " + failure);
  }
}

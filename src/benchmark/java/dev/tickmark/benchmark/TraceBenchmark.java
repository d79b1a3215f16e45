package dev.tickmark.benchmark;

import dev.tickmark.recording.Recording;
import dev.tickmark.region.Region;
import dev.tickmark.trace.Tracing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jdk.jfr.StackTrace;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** An empty stretch of code, traced to a file by Tickmark or by JFR. */
@State(Scope.Benchmark)
@SuppressWarnings("try")
public class TraceBenchmark {
  private static final Region REGION = Region.named("traced");

  @StackTrace(false)
  static final class Span extends jdk.jfr.Event {}

  /** {@code ALL}, {@code RECENT}, {@code OFF}, or {@code JFR}. */
  @Param("OFF")
  String tracing = "";

  private Path folder;
  private AutoCloseable recording;

  @Setup
  public void start() throws IOException {
    ClockProbe.awaitLastingBinding();
    folder = Files.createTempDirectory("trace");
    if (tracing.equals("JFR")) {
      var jfr = new jdk.jfr.Recording();
      jfr.enable(Span.class);
      jfr.setMaxSize(256 << 20);
      jfr.start();
      recording = jfr;
    } else {
      recording = Recording.start(folder.resolve("run.tmk"), Tracing.valueOf(tracing));
    }
  }

  /** A dropped call is a cheaper one, and would flatter the figure. */
  @TearDown
  public void checkThatLittleWasDropped() throws Exception {
    recording.close();
    double dropped =
        tracing.equals("ALL") ? TraceLoad.droppedPercent(folder.resolve("run.tmk")) : 0;
    Lab.deleteFolder(folder);
    if (dropped > 5) {
      throw new IllegalStateException(dropped + "% of the calls were dropped");
    }
  }

  @Benchmark
  public void enter() {
    try (var unused = REGION.enter()) {}
  }

  @Benchmark
  public void startStop() {
    REGION.stop(REGION.start());
  }

  @Benchmark
  public void jfr() {
    Span span = new Span();
    span.begin();
    span.commit();
  }
}

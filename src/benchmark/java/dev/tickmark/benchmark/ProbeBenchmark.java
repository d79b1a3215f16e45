package dev.tickmark.benchmark;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Calls a tiny method, which an agent on the command line may be timing. */
@State(Scope.Thread)
public class ProbeBenchmark {
  static final String TINY = ProbeBenchmark.class.getName() + "::tiny";

  /** Tickmark's agent times one call in 2^shift. */
  @Param("0")
  public int shift;

  private int value;

  /**
   * Fixes the sampling by hand. The budget would sample so hot a method for only a second, and then
   * remove its probes.
   */
  @Setup
  public void sample() throws ReflectiveOperationException {
    if (shift > 0) {
      Thread agents =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().equals("tickmark-recorder"))
              .findFirst()
              .orElseThrow();
      Class<?> probes =
          agents.getContextClassLoader().loadClass("dev.tickmark.region.MethodProbes");
      Object id = probes.getMethod("register", String.class).invoke(null, TINY + "()");
      probes.getMethod("sample", int.class, int.class).invoke(null, id, shift);
    }
  }

  @Benchmark
  public int call() {
    return tiny();
  }

  private int tiny() {
    return value;
  }
}

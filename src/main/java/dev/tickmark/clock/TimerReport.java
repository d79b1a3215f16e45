package dev.tickmark.clock;

import dev.tickmark.platform.JnaShim;
import dev.tickmark.platform.ShimException;
import dev.tickmark.platform.ThreadShim;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One timer through one binding, as measured on this machine. A figure that is not known is null.
 *
 * @param timer what is read
 * @param binding how it is reached
 * @param unavailableReason why it cannot be read, in which case it has no figures
 * @param capabilities the flags that the binding reports
 * @param frequencyHz ticks a second; measured, for the cycle counter
 * @param advertisedResolutionNanos the step that the hardware or the system claims
 * @param resolutionNanos the step that was seen
 * @param readNanos the cost of one read, with about 2 ns of the measuring loop's own
 */
public record TimerReport(
    String timer,
    Binding binding,
    @Nullable String unavailableReason,
    Set<Capability> capabilities,
    @Nullable Long frequencyHz,
    @Nullable Double advertisedResolutionNanos,
    @Nullable Double resolutionNanos,
    @Nullable Double readNanos) {

  private static final int READS_PER_ROUND = 2000;
  private static final long MEASURING_NANOS = 150_000_000;

  /** Measures every timer, which takes a second or two. It starts JNA, where the shim loads. */
  public static List<TimerReport> measureAll() {
    List<TimerReport> reports = new ArrayList<>();
    for (Binding binding : List.of(Binding.FFM, Binding.JNI, Binding.JNA)) {
      reports.addAll(measureCounter(binding));
    }
    reports.add(measureShimMicros());
    reports.add(measure("Cycles.micros", Binding.NONE, Cycles::micros, 1_000_000, 1000.0));
    reports.add(measure("System.nanoTime", Binding.NONE, System::nanoTime, 1_000_000_000, null));
    reports.add(measureThreadCpu());
    return reports;
  }

  private static TimerReport measureThreadCpu() {
    String name = "thread CPU time";
    if (ThreadCpuClock.nanos() < 0) {
      return unavailable(name, Binding.NONE, "neither the shim nor this JVM can read it");
    }
    Binding binding = ThreadShim.unavailableReason() == null ? Binding.JNI : Binding.NONE;
    double readNanos = readNanos(ThreadCpuClock::nanos);
    double stepNanos = Resolution.stepTicks(ThreadCpuClock::nanos);
    Set<Capability> capabilities = Set.of(Capability.MONOTONIC);
    return new TimerReport(
        name, binding, null, capabilities, 1_000_000_000L, null, stepNanos, readNanos);
  }

  private static List<TimerReport> measureCounter(Binding binding) {
    String name = Source.counterName();
    try {
      binding.load();
    } catch (ShimException e) {
      return List.of(unavailable(name, binding, e.getMessage()));
    }
    if (!binding.capabilities().contains(Capability.CYCLES_SUPPORTED)) {
      return List.of(unavailable(name, binding, "this CPU has no cycle counter"));
    }
    long hz =
        Cycles.info().binding() != Binding.NONE
            ? Cycles.frequency()
            : new Calibration(binding.reader(), System::nanoTime).measureHz();
    if (hz <= 0) {
      return List.of(unavailable(name, binding, "the counter is frozen"));
    }
    return List.of(
        measure(name + ", ordered", binding, binding.reader(), hz, 1e9 / hz),
        measure(name + ", unordered", binding, binding::readUnordered, hz, 1e9 / hz));
  }

  private static TimerReport measureShimMicros() {
    try {
      JnaShim.load();
    } catch (ShimException e) {
      return unavailable("clock_gettime", Binding.JNA, e.getMessage());
    }
    if (!Capability.MICROS_SUPPORTED.isIn(JnaShim.capabilities())) {
      return unavailable("clock_gettime", Binding.JNA, "the system has no monotonic clock");
    }
    double advertised = (double) JnaShim.microsResolutionNanos();
    return measure("clock_gettime", Binding.JNA, JnaShim::micros, 1_000_000, advertised);
  }

  private static TimerReport measure(
      String timer, Binding binding, LongSupplier read, long hz, @Nullable Double advertised) {
    double readNanos = readNanos(read);
    double stepNanos = Resolution.stepTicks(read) * 1e9 / hz;
    return new TimerReport(
        timer, binding, null, binding.capabilities(), hz, advertised, stepNanos, readNanos);
  }

  private static TimerReport unavailable(String timer, Binding binding, @Nullable String reason) {
    return new TimerReport(timer, binding, reason, Set.of(), null, null, null, null);
  }

  /** Takes the best of many short rounds: the others met the interpreter or an interruption. */
  private static double readNanos(LongSupplier read) {
    long best = Long.MAX_VALUE;
    long first = System.nanoTime();
    for (long start = first; start - first < MEASURING_NANOS; start = System.nanoTime()) {
      Monotonicity.onOneThread(read, READS_PER_ROUND);
      best = Math.min(best, System.nanoTime() - start);
    }
    return (double) best / READS_PER_ROUND;
  }
}

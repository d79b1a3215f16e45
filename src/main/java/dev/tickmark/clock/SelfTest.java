package dev.tickmark.clock;

import dev.tickmark.platform.JnaShim;
import dev.tickmark.platform.ShimException;
import dev.tickmark.text.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;

/**
 * The result of testing this JVM's timers against the operating system's clock.
 *
 * @param clock the clock, with the frequency that it had before the sleeps
 * @param declared what the hardware claims its frequency is, and whether that is so
 * @param resolutionNanos the measured step of {@link Cycles#now}
 * @param sleptCycles how far the cycle counter moved during the first sleep
 * @param sleptMicros that many cycles, converted
 * @param timerMicros how far the microsecond timer moved during the second sleep
 * @param checks each thing that was judged
 */
public record SelfTest(
    ClockInfo clock,
    String declared,
    double resolutionNanos,
    long sleptCycles,
    long sleptMicros,
    long timerMicros,
    List<Check> checks) {

  /** How far a timer may differ from the OS clock, beyond the time that reading both takes. */
  private static final double TOLERANCE = 500e-6;

  private static final double DECLARED_TOLERANCE = 0.005;
  private static final long READ_ERROR_NANOS = 5_000;
  private static final int READS = 1_000_000;
  private static final Duration HAND_OVERS = Duration.ofMillis(100);
  private static final Duration SETTLING = Duration.ofMillis(100);

  /**
   * One thing that was judged.
   *
   * @param name what should hold
   * @param passed whether it did
   * @param detail the figures
   */
  public record Check(String name, boolean passed, String detail) {}

  /** Runs the test, which sleeps twice for {@code sleep}. It starts JNA, where the shim loads. */
  public static SelfTest run(Duration sleep) throws InterruptedException {
    Cycles.frequency();
    Thread.sleep(SETTLING.toMillis());
    ClockInfo clock = Cycles.info();
    List<Check> checks = new ArrayList<>();

    long cycles = timeSleep("cycles", Cycles::now, clock.frequencyHz(), sleep, checks);
    long micros = timeSleep("microseconds", Cycles::micros, 1_000_000, sleep, checks);
    checkOrder("cycles", Cycles::now, checks);
    checkOrder("microseconds", Cycles::micros, checks);
    String declared = "not read";
    if (clock.binding() != Binding.NONE && canUseJna()) {
      declared = compareDeclared(JnaShim.declaredHz(), clock.frequencyHz());
      timeSleep("the shim's microseconds", JnaShim::micros, 1_000_000, SETTLING, checks);
    }
    double stepNanos = Resolution.stepTicks(Cycles::now) * 1e9 / clock.frequencyHz();
    return new SelfTest(
        clock, declared, stepNanos, cycles, Cycles.toMicros(cycles), micros, List.copyOf(checks));
  }

  /** Returns whether every check passed. */
  public boolean passed() {
    return checks.stream().allMatch(Check::passed);
  }

  /** Returns how far the timer moved during a sleep, and judges that. */
  static long timeSleep(
      String name, LongSupplier timer, long hz, Duration sleep, List<Check> checks)
      throws InterruptedException {
    Calibration against = new Calibration(timer, System::nanoTime);
    Sample before = against.sample();
    Thread.sleep(sleep.toMillis());
    Sample after = against.sample();
    long elapsedNanos = after.nanos() - before.nanos();
    double leadNanos = after.leadNanosSince(before, hz);
    checks.add(
        new Check(
            name + " agree with the OS clock",
            Math.abs(leadNanos) <= elapsedNanos * TOLERANCE + READ_ERROR_NANOS,
            String.format(
                Locale.ROOT,
                "%+.1f ppm over %s",
                leadNanos * 1e6 / elapsedNanos,
                Units.nanos(elapsedNanos))));
    return after.ticks() - before.ticks();
  }

  static void checkOrder(String name, LongSupplier timer, List<Check> checks)
      throws InterruptedException {
    checks.add(
        judge(name + " never go back on one thread", Monotonicity.onOneThread(timer, READS)));
    checks.add(
        judge(
            name + " never go back between threads",
            Monotonicity.betweenThreads(timer, HAND_OVERS)));
  }

  /** A wrong claim is reported but is no failure, since only the measured rate is used. */
  static String compareDeclared(long declaredHz, long measuredHz) {
    if (declaredHz == 0) {
      return "none declared";
    }
    boolean agrees = Math.abs((double) declaredHz / measuredHz - 1) <= DECLARED_TOLERANCE;
    return declaredHz
        + " Hz, "
        + (agrees ? "which agrees" : "a mismatch: the measured rate is used");
  }

  private static Check judge(String name, Monotonicity order) {
    return new Check(
        name,
        order.backwards() == 0,
        Units.count(order.backwards()) + " of " + Units.count(order.comparisons()) + " reads did");
  }

  private static boolean canUseJna() {
    try {
      JnaShim.load();
      return true;
    } catch (ShimException e) {
      return false; // nothing that a user times depends on JNA, and `tickmark clock` says why
    }
  }
}

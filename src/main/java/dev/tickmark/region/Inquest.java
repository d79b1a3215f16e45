package dev.tickmark.region;

import dev.tickmark.counter.system.Meter;
import java.lang.StackWalker.StackFrame;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Describes a slow call, on the thread on which it has just ended. */
final class Inquest {
  private static final int MAX_FRAMES = 32;
  private static final int MAX_ENCLOSING = 16;

  /** A stack takes tens of microseconds, so the JVM gets 200 a second, and 100 at once. */
  private static final long NANOS_PER_STACK = 5_000_000;

  private static final long BURST_NANOS = 500_000_000;

  private static final AtomicLong STACKS_PAID_UNTIL = new AtomicLong(System.nanoTime());
  private static final StackWalker WALKER = StackWalker.getInstance();

  private record Open(long start, int regionId) {}

  private Inquest() {}

  /** Does the one-time work of a description, which would otherwise lengthen a slow call. */
  static void rehearse() {
    Vitals vitals = new Vitals(/* platform= */ false);
    var unusedCause = Cause.of(1, 1, vitals.since(new Vitals.Signs()), "");
    var unusedCall = describe(0, null);
    var unusedNames = enclosing(ThreadRegions.TABLE.current());
  }

  /**
   * Gathers what is known.
   *
   * @param call its readings, unless it began on another thread
   */
  static SlowCall describe(long nanos, @Nullable Call call) {
    Instant start = Instant.now().minusNanos(nanos);
    Map<String, Long> measures = new LinkedHashMap<>();
    Vitals.Signs signs = new Vitals.Signs();
    String cause = Cause.UNKNOWN;
    List<String> enclosing = List.of();
    if (call != null) {
      List<String> names = call.watch.meter.names();
      for (int i = 0; i < names.size(); i++) {
        if (call.values[i] != Meter.UNAVAILABLE) {
          measures.put(names.get(i), call.values[i]);
        }
      }
      ThreadRegions thread = ThreadRegions.TABLE.current();
      if (call.watch.keepsSlowCalls()) {
        signs = thread.vitals().since(call.signs);
        long cpuNanos = measures.getOrDefault(Measure.CPU, -1L);
        cause = Cause.of(nanos, cpuNanos, signs, thread.vitals().parkedOn());
      }
      enclosing = enclosing(thread);
    }
    return new SlowCall(
        start,
        nanos,
        cause,
        threadName(),
        enclosing,
        mayTakeStack() ? stack() : List.of(),
        measures,
        signs.gcPauses,
        Math.min(signs.gcPauseNanos, nanos));
  }

  /** Returns the innermost of the thread's open scopes and timed methods. */
  private static List<String> enclosing(ThreadRegions thread) {
    List<Open> open = new ArrayList<>();
    thread.openScopes().forEach(scope -> open.add(new Open(scope.start, scope.regionId)));
    thread.watched().methods.open().forEach(call -> open.add(new Open(call.start, call.regionId)));
    return open.stream()
        .sorted(Comparator.comparingLong(Open::start))
        .skip(Math.max(0, open.size() - MAX_ENCLOSING))
        .map(each -> Registry.get(each.regionId()).name())
        .toList();
  }

  @SuppressWarnings("deprecation") // threadId() needs Java 19
  private static String threadName() {
    Thread thread = Thread.currentThread();
    return thread.getName().isEmpty() ? "#" + thread.getId() : thread.getName();
  }

  private static boolean mayTakeStack() {
    long now = System.nanoTime();
    long paidUntil = STACKS_PAID_UNTIL.get();
    if (paidUntil - now >= BURST_NANOS) {
      return false;
    }
    // If another thread gets in between, this stack goes unpaid, which is better than to wait.
    STACKS_PAID_UNTIL.compareAndSet(
        paidUntil, now + Math.max(0, paidUntil - now) + NANOS_PER_STACK);
    return true;
  }

  /** Text, unlike a frame, keeps no class loaded; and interned, it is shared between calls. */
  private static List<String> stack() {
    return WALKER.walk(
        frames ->
            frames
                .dropWhile(Inquest::isOurs)
                .limit(MAX_FRAMES)
                .map(frame -> text(frame).intern())
                .toList());
  }

  private static boolean isOurs(StackFrame frame) {
    String name = frame.getClassName();
    return name.startsWith("dev.tickmark.region.")
        || name.startsWith("dev.tickmark.agent.weave.")
        || name.startsWith("java.lang.TickmarkBridge");
  }

  private static String text(StackFrame frame) {
    String file = frame.getFileName() == null ? "Unknown Source" : frame.getFileName();
    String line = frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber();
    return frame.getClassName() + "." + frame.getMethodName() + "(" + file + line + ")";
  }
}

package dev.tickmark.counter.library;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import dev.tickmark.platform.Log;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that the library's code fetches. At most one call of that code is under way. */
public final class Callback extends Source {
  private static final Duration PATIENCE = Duration.ofMillis(100);

  /** Quick callbacks run one after another on one thread; only a slow one makes room for more. */
  private static final long HEAD_START_NANOS = 2_000_000;

  private final String name;
  private final Supplier<Number> getter;
  private final @Nullable Consumer<Number> setter;
  private final AtomicReference<@Nullable GuardedCall> latest = new AtomicReference<>();

  /** Wraps a getter and, if readers may write, a setter. */
  public Callback(
      String name, Mode mode, Supplier<Number> getter, @Nullable Consumer<Number> setter) {
    super(mode);
    this.name = name;
    this.getter = getter;
    this.setter = setter;
  }

  @Override
  Reading read() {
    return beginRead().get();
  }

  @Override
  Supplier<Reading> beginRead() {
    if (!enabled) {
      return () -> SWITCHED_OFF;
    }
    GuardedCall call = inTurn(() -> new GuardedCall(() -> Reading.of(getter.get()), PATIENCE));
    if (call == null) {
      return () -> failed("an earlier call has not returned");
    }
    call.await(HEAD_START_NANOS);
    return () -> {
      Reading result = call.result();
      return result.unavailableReason() == null ? result : failed(result.unavailableReason());
    };
  }

  @Override
  public boolean write(Number value) {
    Consumer<Number> set = setter;
    if (set == null) {
      return false;
    }
    String problem = SWITCHED_OFF.unavailableReason();
    if (enabled) {
      GuardedCall call = inTurn(() -> GuardedCall.of(() -> set.accept(value), PATIENCE));
      problem =
          call == null ? "an earlier call has not returned" : call.result().unavailableReason();
    }
    if (problem != null) {
      throw new IllegalStateException("The setter of " + name + " failed: " + problem);
    }
    return true;
  }

  /** Starts a call after the one before it, or returns null if that one is overdue. */
  private @Nullable GuardedCall inTurn(Supplier<GuardedCall> calls) {
    while (true) {
      GuardedCall earlier = latest.get();
      if (earlier != null && !earlier.await(Long.MAX_VALUE)) {
        return null;
      }
      GuardedCall call = calls.get();
      if (latest.compareAndSet(earlier, call)) {
        call.start();
        return call;
      }
    }
  }

  private Reading failed(String problem) {
    String reason = "the callback of " + name + " failed: " + problem;
    Log.warnOnce("callback", "A counter is unavailable, because " + reason);
    return Reading.unavailable(reason);
  }
}

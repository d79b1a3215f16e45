package dev.tickmark.counter.library;

import dev.tickmark.counter.Reading;
import dev.tickmark.platform.BackgroundThread;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of a library's code, on a thread of ours, so that whoever wants the result can stop
 * waiting. Code that hangs keeps its thread: an interrupt could close the application's channels.
 */
public final class GuardedCall implements Runnable {
  private static final int MAX_THREADS = 256;
  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          MAX_THREADS,
          10,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          job -> new BackgroundThread("callback", job));

  private final Supplier<Reading> code;
  private final Duration patience;
  private final long deadlineNanos;
  private final CountDownLatch done = new CountDownLatch(1);
  private volatile @Nullable Reading result;

  GuardedCall(Supplier<Reading> code, Duration patience) {
    this.code = code;
    this.patience = patience;
    deadlineNanos = System.nanoTime() + patience.toNanos();
  }

  /** Runs some code, and returns what went wrong, or null if it returned in time. */
  public static @Nullable String attempt(Runnable code, Duration patience) {
    GuardedCall call = of(code, patience);
    call.start();
    return call.result().unavailableReason();
  }

  static GuardedCall of(Runnable code, Duration patience) {
    return new GuardedCall(
        () -> {
          code.run();
          return Reading.of(0L);
        },
        patience);
  }

  /** Hands a job to one of the threads, or returns false if there is none to be had. */
  static boolean tryExecute(Runnable job) {
    try {
      THREADS.execute(job);
      return true;
    } catch (RejectedExecutionException | OutOfMemoryError e) {
      return false;
    }
  }

  /** Describes what a library threw. Even that runs the library's code. */
  static String describe(Throwable thrown) {
    try {
      return thrown.toString();
    } catch (RuntimeException e) {
      return thrown.getClass().getName();
    }
  }

  void start() {
    if (!tryExecute(this)) {
      finish(Reading.unavailable("no thread could run it; look for callbacks that hang"));
    }
  }

  @Override
  public void run() {
    try {
      finish(code.get());
    } catch (Throwable e) {
      finish(Reading.unavailable("it threw " + describe(e)));
    }
  }

  /** Waits until the deadline at most. */
  Reading result() {
    await(Long.MAX_VALUE);
    Reading known = result;
    return known != null
        ? known
        : Reading.unavailable("it did not return within " + patience.toMillis() + " ms");
  }

  /** Returns whether the call ended within this long and by its deadline. Keeps an interrupt. */
  boolean await(long nanos) {
    long start = System.nanoTime();
    long limit = Math.min(nanos, deadlineNanos - start);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return done.await(limit - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void finish(Reading reading) {
    result = reading;
    done.countDown();
  }
}

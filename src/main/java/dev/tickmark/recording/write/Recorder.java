package dev.tickmark.recording.write;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tickmark.platform.BackgroundThread;
import dev.tickmark.platform.Housekeeper;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A thread that writes an interval every so often, and a last one on closing or at the JVM's exit.
 *
 * <p>Only that thread touches the source and the sink. Others ask it for things, and wait for a
 * bounded time, so a stalled sink holds up nobody. Regions go on counting during a stall, and the
 * next interval covers it.
 *
 * <p>Shutdown hooks run side by side, and none can ask to be last. So the recorder's hook has the
 * recording ended and returns, while the thread, a daemon, goes on looking for calls at short
 * intervals and ends the recording anew after each batch, until the JVM halts. Calls in those last
 * milliseconds are caught only if something calls {@link #close} after them.
 */
public final class Recorder implements AutoCloseable {
  /** The interval unless the user gives another. */
  public static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(1);

  private static final Duration LEAST_INTERVAL = Duration.ofMillis(10);
  private static final Duration LONGEST_INTERVAL = Duration.ofDays(1);
  private static final long GLANCE_NANOS = 10_000_000;
  private static final long DRAIN_NANOS = 4_000_000;
  private static final long SINK_PATIENCE_NANOS = 1_000_000_000;
  private static final long PATIENCE_NANOS = 5_000_000_000L;

  private final Delivery delivery;
  private final long intervalNanos;
  private final Thread writer = new BackgroundThread("recorder", new Writing());
  private final Thread hook = new BackgroundThread("recorder-exit", new Exiting());

  /** Guards the fields below. */
  private final Object lock = new Object();

  private long asked;
  private long served;
  private boolean exiting;
  private boolean closing;

  private Recorder(Delivery delivery, long intervalNanos) {
    this.delivery = delivery;
    this.intervalNanos = intervalNanos;
  }

  /**
   * Starts recording, and takes over the sink.
   *
   * @param onFailure told once, on the recorder's thread, if the sink fails. The recorder then
   *     stops, unless the sink {@linkplain Sink#canResume can resume}: that is logged and retried.
   */
  public static Recorder start(
      IntervalSource source,
      Sink sink,
      Duration interval,
      @Nullable Consumer<IOException> onFailure) {
    checkInterval(interval);
    Recorder recorder = new Recorder(new Delivery(source, sink, onFailure), interval.toNanos());
    try {
      Runtime.getRuntime().addShutdownHook(recorder.hook);
    } catch (IllegalStateException e) {
      recorder.exiting = true;
    }
    recorder.writer.start();
    if (source.isTracing()) {
      new BackgroundThread("tracer", recorder.new Draining(source)).start();
    }
    return recorder;
  }

  /** Throws {@code IllegalArgumentException} for an interval that {@link #start} would refuse. */
  public static void checkInterval(Duration interval) {
    if (interval.compareTo(LEAST_INTERVAL) < 0 || interval.compareTo(LONGEST_INTERVAL) > 0) {
      throw new IllegalArgumentException("a recording's interval must be from 10 ms to a day");
    }
  }

  /** Has an interval written now, without waiting for it. */
  public void flush() {
    synchronized (lock) {
      asked++;
      lock.notifyAll();
    }
  }

  /** Writes the last interval and closes the sink. It gives a stalled sink a second. */
  @Override
  public void close() {
    synchronized (lock) {
      closing = true;
      flush();
    }
    removeHook();
    if (!Thread.currentThread().equals(writer) && !awaitServed(Long.MAX_VALUE)) {
      writer.interrupt(); // which closes a channel that it is blocked on
    }
  }

  private void removeHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The JVM is exiting, and the hook finds nothing left to do.
    }
  }

  /** Waits, even if interrupted, and returns false with a warning if that was in vain. */
  private boolean awaitServed(long request) {
    long start = System.nanoTime();
    boolean interrupted = false;
    boolean done;
    synchronized (lock) {
      while (served < request
          && delivery.stalledNanos() < SINK_PATIENCE_NANOS
          && System.nanoTime() - start < PATIENCE_NANOS) {
        interrupted |= pause(GLANCE_NANOS);
      }
      done = served >= request;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (!done) {
      delivery.warn("is stalled, and is left without its last interval");
    }
    return done;
  }

  /** Waits on the lock, and returns whether an interrupt ended the wait. */
  private boolean pause(long nanos) {
    try {
      NANOSECONDS.timedWait(lock, nanos);
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }

  private final class Writing implements Runnable {
    private long dueNanos;

    @Override
    public void run() {
      dueNanos = System.nanoTime() + intervalNanos;
      try {
        Watch.DELIVERIES.add(delivery);
        while (serveNext()) {
          Housekeeper.keepAlive();
        }
      } finally {
        Watch.DELIVERIES.remove(delivery);
        delivery.close();
        synchronized (lock) {
          served = Long.MAX_VALUE;
          lock.notifyAll();
        }
        removeHook();
      }
    }

    /** Waits for a request or the next interval, and returns whether there may be another. */
    private boolean serveNext() {
      long request;
      boolean closed;
      boolean last;
      synchronized (lock) {
        for (long left; asked == served && (left = dueNanos - System.nanoTime()) > 0; ) {
          pause(left);
        }
        request = asked;
        closed = closing;
        last = closing || exiting;
      }
      Thread.interrupted(); // from a host that sweeps all threads; it would close a channel
      long began = System.nanoTime();
      if (!delivery.deliver(last) || closed) {
        return false;
      }
      long now = System.nanoTime();
      if (last) {
        // Looking takes at most a tenth of this thread's time.
        dueNanos = now + Math.min(intervalNanos, Math.max(GLANCE_NANOS, 9 * (now - began)));
      } else if (now - dueNanos >= 0) {
        dueNanos += ((now - dueNanos) / intervalNanos + 1) * intervalNanos;
      }
      synchronized (lock) {
        served = request;
        lock.notifyAll();
      }
      return true;
    }
  }

  /** Has a thread of its own, so that the rings do not fill while an interval is written. */
  private final class Draining implements Runnable {
    private final IntervalSource source;

    Draining(IntervalSource source) {
      this.source = source;
    }

    @Override
    public void run() {
      Runnable drain = this::drain;
      while (writer.isAlive()) {
        BackgroundThread.runGuarded(drain);
        BackgroundThread.pause(DRAIN_NANOS);
      }
    }

    private void drain() {
      if (source.drainTrace()) {
        flush();
      }
    }
  }

  private final class Exiting implements Runnable {
    @Override
    public void run() {
      long request;
      synchronized (lock) {
        exiting = true;
        flush();
        request = asked;
      }
      awaitServed(request);
    }
  }

  /** Speaks for the recorders' threads, which cannot while they are stalled. */
  private static final class Watch implements Runnable {
    static final Set<Delivery> DELIVERIES = ConcurrentHashMap.newKeySet();

    static {
      Housekeeper.schedule(new Watch());
    }

    @Override
    public void run() {
      for (Delivery delivery : DELIVERIES) {
        if (delivery.stalledNanos() > PATIENCE_NANOS) {
          delivery.warn("is stalled. Its figures are kept in memory until it moves again");
        }
      }
    }
  }
}

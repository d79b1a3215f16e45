package dev.tickmark.platform;

import java.security.PrivilegedAction;
import java.util.concurrent.locks.LockSupport;

/**
 * A thread of Tickmark's own. It is a daemon, takes no group, thread-local or context class loader
 * from whichever application thread happened to create it, and keeps its failures from the
 * application's uncaught-exception handler.
 */
public final class BackgroundThread extends Thread {
  private final Runnable job;

  /** Creates, but does not start, a thread named {@code tickmark-NAME}. */
  public BackgroundThread(String name, Runnable job) {
    super(rootGroup(), null, "tickmark-" + name, 0, /* inheritThreadLocals= */ false);
    this.job = job;
    setDaemon(true);
    setContextClassLoader(BackgroundThread.class.getClassLoader());
  }

  /**
   * Creates a thread that may outlive the code that asked for it. Before Java 24 a new thread keeps
   * its creator's access-control context, and with it the loader of every class on that stack.
   */
  @SuppressWarnings("removal")
  public static Thread detached(String name, Runnable job) {
    if (Runtime.version().feature() >= 24) {
      return new BackgroundThread(name, job);
    }
    // Not a lambda, which would add milliseconds to the first clock read.
    return java.security.AccessController.doPrivileged(
        new PrivilegedAction<Thread>() {
          @Override
          public Thread run() {
            return new BackgroundThread(name, job);
          }
        });
  }

  @Override
  public void run() {
    runGuarded(job);
  }

  /**
   * Runs {@code job}, logging once instead of throwing. A loop guards each round with this, so that
   * it outlives a full heap.
   */
  public static void runGuarded(Runnable job) {
    try {
      job.run();
    } catch (RuntimeException | Error e) {
      try {
        String name = job.getClass().getName();
        Log.warnOnce(name, "Background work in " + name + " failed: " + e);
      } catch (OutOfMemoryError stillFull) {
        // The application knows.
      }
    }
  }

  /** Sleeps for up to this long, even after an interrupt from a host that sweeps all threads. */
  public static void pause(long nanos) {
    Thread.interrupted();
    LockSupport.parkNanos(nanos);
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}

package dev.tickmark.platform;

/**
 * A thread of Tickmark's own. It is a daemon, inherits nothing from whichever application thread
 * happened to create it, and keeps its failures from the application's uncaught-exception handler.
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

  @Override
  public void run() {
    runGuarded(job);
  }

  /** Runs {@code job}, logging once instead of throwing. */
  static void runGuarded(Runnable job) {
    try {
      job.run();
    } catch (RuntimeException | Error e) {
      String name = job.getClass().getName();
      Log.warnOnce(name, "Background work in " + name + " failed: " + e);
    }
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}

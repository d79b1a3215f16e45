package dev.tickmark.perthread;

import org.jspecify.annotations.Nullable;

/** What one thread keeps in a {@link ThreadTable}. It is created by that thread. */
public abstract class ThreadState extends Padded {
  final Thread thread = Thread.currentThread();

  /** The next state in the same slot of the table. */
  volatile @Nullable ThreadState next;

  /** For subclasses. */
  protected ThreadState() {}

  /** Returns whether the caller is the thread that this state belongs to. */
  public final boolean isCurrent() {
    return thread == Thread.currentThread();
  }

  /**
   * Hands over whatever must outlive the thread. Called once, by another thread, after a platform
   * thread has ended; never for a virtual thread, whose state must hold nothing of the kind.
   */
  protected abstract void retire();
}

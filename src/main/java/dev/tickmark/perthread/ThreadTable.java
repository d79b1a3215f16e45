package dev.tickmark.perthread;

import dev.tickmark.platform.Housekeeper;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calling thread's state, faster than a {@code ThreadLocal} does, and retires the states
 * of threads that have ended.
 *
 * <p>Platform threads are chained in slots by id. A thread adds only itself, at the head, by CAS;
 * one sweeper at a time unlinks the dead, and leaves their links intact for anyone passing through.
 * Nothing is stored in a platform thread, so a pool that outlives this class loader does not pin
 * it. Virtual threads are too many to list: theirs is a {@code ThreadLocal}, and dies with them.
 *
 * @param <T> the state
 */
public abstract class ThreadTable<T extends ThreadState> implements Runnable {
  private static final int SLOTS = 4096;
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(ThreadState[].class);

  private final @Nullable ThreadState[] slots = new ThreadState[SLOTS];

  @SuppressWarnings("ThreadLocalUsage") // tables are constants
  private final ThreadLocal<@Nullable T> virtual = new ThreadLocal<>();

  /** For subclasses. Schedule the table with the {@link Housekeeper} to have it swept. */
  protected ThreadTable() {}

  /** Creates the state of the calling thread, which is a platform thread if {@code retirable}. */
  protected abstract T create(boolean retirable);

  /** Returns the calling thread's state. */
  public final T current() {
    T state = currentIfPlatform();
    return state != null ? state : currentVirtual();
  }

  /** Returns the calling thread's state, or null, at no cost in memory, for a virtual thread. */
  @SuppressWarnings({"unchecked", "deprecation"}) // only a T is stored; threadId() needs Java 19
  public final @Nullable T currentIfPlatform() {
    Thread thread = Thread.currentThread();
    int slot = (int) thread.getId() & (SLOTS - 1);
    ThreadState first = slots[slot];
    return first != null && first.thread == thread ? (T) first : findOrAdd(thread, slot);
  }

  @SuppressWarnings("unchecked")
  private @Nullable T findOrAdd(Thread thread, int slot) {
    if (VirtualThreads.isVirtual(thread)) {
      return null;
    }
    for (ThreadState state = head(slot); state != null; state = state.next) {
      if (state.thread == thread) {
        return (T) state;
      }
    }
    T added = create(true);
    do {
      added.next = head(slot);
    } while (!replaceHead(slot, added.next, added));
    Housekeeper.keepAlive();
    return added;
  }

  private T currentVirtual() {
    T state = virtual.get();
    if (state == null) {
      state = create(false);
      virtual.set(state);
    }
    return state;
  }

  /** Retires the state of every thread that has ended. */
  @Override
  public final synchronized void run() {
    for (int slot = 0; slot < SLOTS; slot++) {
      ThreadState previous = null;
      for (ThreadState state = head(slot); state != null; state = state.next) {
        // isAlive() returning false also makes all of that thread's writes visible here.
        if (!state.thread.isAlive() && unlink(slot, previous, state)) {
          state.retire();
        } else {
          previous = state;
        }
      }
    }
  }

  /** Fails if a thread has just taken the head; the next sweep succeeds. */
  private boolean unlink(int slot, @Nullable ThreadState previous, ThreadState state) {
    if (previous == null) {
      return replaceHead(slot, state, state.next);
    }
    previous.next = state.next;
    return true;
  }

  private @Nullable ThreadState head(int slot) {
    return (ThreadState) SLOT.getAcquire(slots, slot);
  }

  private boolean replaceHead(int slot, @Nullable ThreadState was, @Nullable ThreadState head) {
    return SLOT.compareAndSet(slots, slot, was, head);
  }
}

package dev.tickmark.counter.system;

import dev.tickmark.platform.Housekeeper;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Descriptors or mappings that one thread holds, and that are given back when it has ended.
 *
 * <p>The housekeeper looks once a second. Threads can come and go far faster than that, so one that
 * finds a budget spent looks too; nobody waits for anyone else's sweep.
 */
abstract class Lease {
  private static final Set<Lease> HELD = ConcurrentHashMap.newKeySet();

  static {
    Housekeeper.schedule(
        () -> {
          releaseEnded();
          HELD.forEach(Lease::tend);
        });
  }

  final Thread owner = Thread.currentThread();

  static void releaseEnded() {
    for (Lease lease : HELD) {
      if (!lease.owner.isAlive()) {
        lease.release();
      }
    }
  }

  final void hold() {
    HELD.add(this);
    Housekeeper.keepAlive();
  }

  /** Frees what is held, unless that has been done. */
  final void release() {
    if (HELD.remove(this)) {
      free();
    }
  }

  abstract void free();

  /** Called on the housekeeper's thread at each of its rounds. */
  void tend() {}
}

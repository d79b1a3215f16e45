package dev.tickmark.trace;

import dev.tickmark.perthread.ThreadState;
import dev.tickmark.perthread.ThreadTable;
import dev.tickmark.platform.Housekeeper;

/** Holds a thread's container for as long as the thread lives. */
final class ThreadContainer extends ThreadState {
  static final ThreadTable<ThreadContainer> TABLE =
      new ThreadTable<>() {
        @Override
        protected ThreadContainer create(boolean retirable) {
          return new ThreadContainer();
        }
      };

  static {
    Housekeeper.schedule(TABLE);
  }

  final Container container = Container.ofThread();

  @Override
  protected void retire() {}
}

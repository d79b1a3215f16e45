package dev.tickmark.agent;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The agent's entry point. It may be loaded into one JVM any number of times. */
public final class Agent {
  private static volatile @Nullable Sessions sessions;

  private Agent() {}

  /**
   * Starts the recording that the options ask for, if any, and the control socket.
   *
   * @param attached whether the JVM was already running
   */
  public static synchronized void start(
      String arguments, Instrumentation instrumentation, boolean attached) {
    if (sessions == null) {
      NativeAccess.grant(instrumentation);
      PrivateLog.install();
      sessions = new Sessions(instrumentation, attached);
    }
    sessions.load(arguments, attached);
  }

  /** Takes up a copy of the library that is about to be used, on the thread that will use it. */
  public static void greet(Module copy) {
    if (sessions != null) {
      sessions.takeUp(copy);
    }
  }
}

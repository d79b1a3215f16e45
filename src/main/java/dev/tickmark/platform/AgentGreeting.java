package dev.tickmark.platform;

/**
 * Lets an agent in this JVM take up the application's copy of the library before that copy's first
 * call. The agent would find it anyway, but moments later, and miss the start of its trace.
 */
public final class AgentGreeting {
  private static volatile boolean sent;

  private AgentGreeting() {}

  /** Greets the agent, if there is one and it has not been greeted. */
  public static void send() {
    if (sent) {
      return;
    }
    sent = true;
    try {
      ClassLoader.getSystemClassLoader()
          .loadClass("dev.tickmark.launcher.Launcher")
          .getMethod("greet", Module.class)
          .invoke(null, AgentGreeting.class.getModule());
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // There is no agent.
    }
  }
}

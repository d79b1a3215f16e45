package dev.tickmark.launcher;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** Starts the agent or the command line inside the private class loader. */
public final class Launcher {
  /**
   * The JVM defines this class once however often the agent is loaded, even from another copy of
   * the jar, so this is the only loader there will be.
   */
  private static volatile @Nullable ClassLoader loader;

  private Launcher() {}

  /** Runs the command line. */
  public static void main(String[] arguments) throws Throwable {
    call("dev.tickmark.cli.Main", "main", new Class<?>[] {String[].class}, (Object) arguments);
  }

  /** Starts the agent for {@code -javaagent}. Never throws, since that would abort the JVM. */
  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    startAgent(arguments, instrumentation, /* attached= */ false);
  }

  /** Starts the agent in a JVM that is already running. Never throws. */
  public static void agentmain(@Nullable String arguments, Instrumentation instrumentation) {
    startAgent(arguments, instrumentation, /* attached= */ true);
  }

  /** Is called by a copy of the library, of any version, before its first use. */
  public static void greet(Module library) throws Throwable {
    if (loader != null && loader != library.getClassLoader()) {
      call("dev.tickmark.agent.Agent", "greet", new Class<?>[] {Module.class}, library);
    }
  }

  private static void startAgent(
      @Nullable String arguments, Instrumentation instrumentation, boolean attached) {
    try {
      call(
          "dev.tickmark.agent.Agent",
          "start",
          new Class<?>[] {String.class, Instrumentation.class, boolean.class},
          arguments == null ? "" : arguments,
          instrumentation,
          attached);
    } catch (Throwable failure) {
      String cause = failure.getCause() == null ? "" : ", caused by " + failure.getCause();
      String reason = (failure + cause).replaceAll("\\p{Cc}+", " ");
      System.err.println("tickmark: the agent did not start; the application runs on: " + reason);
    }
  }

  /**
   * Calls a static method with the private loader as the context loader, so that neither the call
   * nor a thread that it starts looks up the application's services.
   */
  private static void call(String className, String method, Class<?>[] types, Object... arguments)
      throws Throwable {
    ClassLoader ours = loader();
    Thread thread = Thread.currentThread();
    ClassLoader theirs = thread.getContextClassLoader();
    thread.setContextClassLoader(ours);
    try {
      ours.loadClass(className).getMethod(method, types).invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    } finally {
      thread.setContextClassLoader(theirs);
    }
  }

  private static synchronized ClassLoader loader() throws IOException, URISyntaxException {
    if (loader == null) {
      loader = new PrivateClassLoader(Launcher.class.getProtectionDomain());
    }
    return loader;
  }
}

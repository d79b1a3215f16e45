package dev.tickmark.launcher;

import com.sun.jna.Native;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.slf4j.LoggerFactory;

/** Stands in for the agent inside the private loader, and prints what it finds there. */
public final class Insider {
  private static int starts;

  private Insider() {}

  /** Answers the question that was given as the agent's arguments. */
  public static void start(String question, boolean attached) throws IOException {
    System.out.println(question + ": " + answer(question, attached));
  }

  private static Object answer(String question, boolean attached) throws IOException {
    ClassLoader loader = Insider.class.getClassLoader();
    return switch (question) {
      case "starts" -> ++starts + (attached ? " by attaching" : " at launch");
      case "version" -> Insider.class.getPackage().getImplementationVersion();
      case "context" -> Thread.currentThread().getContextClassLoader().getName();
      case "parallel" -> loader.isRegisteredAsParallelCapable();
      case "slf4j" -> LoggerFactory.class.getClassLoader().getName();
      case "logging" -> LoggerFactory.getILoggerFactory().getClass().getName();
      case "jna" -> Native.POINTER_SIZE > 0;
      case "resource" -> streamAndUrlAgree(loader, "dev/tickmark/launcher/Insider.class");
      case "host" -> loader.getResource("logback-test.xml") != null;
      default -> throw new AssertionError("no such\nquestion");
    };
  }

  private static boolean streamAndUrlAgree(ClassLoader loader, String name) throws IOException {
    try (InputStream direct = loader.getResourceAsStream(name);
        InputStream throughUrl = loader.getResource(name).openStream()) {
      return Arrays.equals(direct.readAllBytes(), throughUrl.readAllBytes());
    }
  }
}

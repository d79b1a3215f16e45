package dev.tickmark.platform;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The product's only log. SLF4J is not touched until there is something to say. */
public final class Log {
  private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

  private static volatile @Nullable Supplier<Logger> privateLogger;

  private Log() {}

  /** Sends the log to this logger, and not to the one that the application's SLF4J provides. */
  public static void sendTo(Supplier<Logger> logger) {
    privateLogger = logger;
  }

  /** Logs a warning, unless one on this {@code topic} was logged before. Never throws. */
  public static void warnOnce(String topic, String message) {
    if (SAID.add(topic)) {
      log(true, message);
    }
  }

  /** Logs something that the user asked for or expects. Never throws. */
  public static void info(String message) {
    log(false, message);
  }

  private static void log(boolean warning, String message) {
    try {
      Supplier<Logger> own = privateLogger;
      Logger logger = own != null ? own.get() : LoggerFactory.getLogger("dev.tickmark");
      if (warning) {
        logger.warn(message);
      } else {
        logger.info(message);
      }
    } catch (RuntimeException | LinkageError e) {
      System.err.println("tickmark: " + message);
    }
  }
}

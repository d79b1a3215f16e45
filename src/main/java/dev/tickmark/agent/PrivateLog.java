package dev.tickmark.agent;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import dev.tickmark.platform.Log;
import dev.tickmark.text.Units;
import java.util.function.Supplier;
import org.slf4j.Logger;

/**
 * The log of {@code tickmark.jar}: one line a message, on standard error. Logback is built by hand
 * on first use, so it reads none of the application's logging properties or files.
 */
public final class PrivateLog implements Supplier<Logger> {
  private PrivateLog() {}

  /** Sends the product's log here. */
  public static void install() {
    Log.sendTo(new PrivateLog());
  }

  @Override
  public Logger get() {
    return Logback.LOGGER;
  }

  private static final class Logback {
    static final Logger LOGGER = create();

    private static Logger create() {
      var context = new LoggerContext();
      context.setMDCAdapter(new LogbackMDCAdapter());
      var appender = new ConsoleAppender<ILoggingEvent>();
      appender.setContext(context);
      appender.setTarget("System.err");
      appender.setLayout(
          new LayoutBase<>() {
            @Override
            public String doLayout(ILoggingEvent event) {
              return "tickmark: " + Units.printable(event.getMessage()) + System.lineSeparator();
            }
          });
      appender.start();
      var logger = context.getLogger("dev.tickmark");
      logger.addAppender(appender);
      return logger;
    }
  }
}

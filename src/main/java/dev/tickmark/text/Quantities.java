package dev.tickmark.text;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Locale;

/**
 * Reads durations, sizes and addresses as people type them. A unit may be in any letter case. It
 * runs at the agent's start, so it uses no regular expression.
 */
public final class Quantities {
  private static final String A_DURATION = "a duration such as 500ms, 30s, 5min or 1.5h";
  private static final String A_SIZE = "a size such as 512KB, 100MB or 1.5GB";

  private Quantities() {}

  /**
   * Reads a duration in ns, us, ms, s, m, h or d, which may be spelt out.
   *
   * @throws IllegalArgumentException with a message fit for the user
   */
  public static Duration duration(String text) {
    long unitNanos =
        switch (unit(text)) {
          case "ns", "nanosecond", "nanoseconds" -> 1;
          case "us", "\u00b5s", "\u03bcs", "microsecond", "microseconds" -> 1_000;
          case "ms", "millisecond", "milliseconds" -> 1_000_000;
          case "s", "sec", "secs", "second", "seconds" -> 1_000_000_000;
          case "m", "min", "mins", "minute", "minutes" -> 60_000_000_000L;
          case "h", "hr", "hrs", "hour", "hours" -> 3_600_000_000_000L;
          case "d", "day", "days" -> 86_400_000_000_000L;
          default -> {
            if (!text.strip().equals("0")) {
              throw refusal(text, A_DURATION);
            }
            yield 1;
          }
        };
    return Duration.ofNanos(amount(text, unitNanos, A_DURATION));
  }

  /**
   * Reads a size in B, KB, MB, GB or TB. As in the JVM's own options, each is 1,024 of the last.
   *
   * @throws IllegalArgumentException with a message fit for the user
   */
  public static long bytes(String text) {
    long unitBytes =
        switch (unit(text)) {
          case "b", "byte", "bytes" -> 1;
          case "k", "kb", "kib" -> 1L << 10;
          case "m", "mb", "mib" -> 1L << 20;
          case "g", "gb", "gib" -> 1L << 30;
          case "t", "tb", "tib" -> 1L << 40;
          default -> throw refusal(text, A_SIZE);
        };
    return amount(text, unitBytes, A_SIZE);
  }

  /**
   * Reads {@code HOST:PORT}, or a lone port, which is on the loopback interface. It asks no DNS.
   *
   * @throws IllegalArgumentException with a message fit for the user
   */
  public static InetSocketAddress address(String text) {
    int colon = text.lastIndexOf(':');
    String host = text.substring(0, Math.max(0, colon)).strip();
    try {
      int port = Integer.parseInt(text.substring(colon + 1).strip());
      return InetSocketAddress.createUnresolved(host.isEmpty() ? "127.0.0.1" : host, port);
    } catch (IllegalArgumentException e) {
      throw refusal(text, "a port or an address, such as 9404 or 0.0.0.0:9404");
    }
  }

  private static String unit(String text) {
    return text.strip().substring(number(text).length()).strip().toLowerCase(Locale.ROOT);
  }

  private static String number(String text) {
    String plain = text.strip();
    int end = 0;
    while (end < plain.length() && "0123456789.".indexOf(plain.charAt(end)) >= 0) {
      end++;
    }
    return plain.substring(0, end);
  }

  private static long amount(String text, long unit, String expected) {
    double amount;
    try {
      amount = Double.parseDouble(number(text)) * (double) unit;
    } catch (NumberFormatException e) {
      throw refusal(text, expected);
    }
    if (amount >= 0x1p62) {
      throw new IllegalArgumentException("'" + text + "' is too large: use " + expected);
    }
    return Math.round(amount);
  }

  private static IllegalArgumentException refusal(String text, String expected) {
    return new IllegalArgumentException("'" + text + "' is not " + expected);
  }
}

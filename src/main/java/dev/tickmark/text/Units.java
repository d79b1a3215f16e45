package dev.tickmark.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;

/** Writes quantities the same way in every locale, and in ASCII. */
public final class Units {
  /** What stands for a figure that was not measured. */
  public static final String UNAVAILABLE = "n/a";

  private static final String[] UNITS = {"ns", "us", "ms", "s"};
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Units() {}

  /** Returns a duration to three digits, such as {@code 1.50 ms}; a negative one is unavailable. */
  public static String nanos(long nanos) {
    if (nanos < 1000) {
      return nanos < 0 ? UNAVAILABLE : nanos + " ns";
    }
    BigDecimal rounded = BigDecimal.valueOf(nanos).round(THREE_DIGITS);
    int unit = (rounded.precision() - rounded.scale() - 1) / 3;
    if (unit >= UNITS.length) {
      return count(Math.round(nanos / 1e9)) + " s";
    }
    return rounded.movePointLeft(3 * unit).round(THREE_DIGITS).toPlainString() + " " + UNITS[unit];
  }

  /** Returns a whole number with its thousands separated. */
  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Returns a mean or a ratio to three digits, or whole if it has more. NaN is unavailable. */
  public static String number(double number) {
    if (!Double.isFinite(number)) {
      return UNAVAILABLE;
    }
    return Math.abs(number) >= 1000
        ? count(Math.round(number))
        : BigDecimal.valueOf(number).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  /** Returns the time of day in UTC, to the millisecond. */
  public static String timeOfDay(Instant time) {
    return String.format(Locale.ROOT, "%tT.%<tL", time.atOffset(ZoneOffset.UTC));
  }

  /** Escapes whatever in a user's text would move a terminal's cursor or reorder its line. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (Character.getType(c)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            out.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
        default -> out.append(c);
      }
    }
    return out.toString();
  }
}

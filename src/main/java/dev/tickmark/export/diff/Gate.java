package dev.tickmark.export.diff;

import dev.tickmark.text.Quantities;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A condition such as {@code p99>+10%} or {@code mean>+2ms}, on which a comparison fails.
 *
 * @param text as it was typed
 * @param limit a share of the base if {@code relative}, else nanoseconds
 */
public record Gate(String text, Statistic statistic, boolean relative, double limit) {
  private static final Pattern FORM = Pattern.compile("([a-z0-9.]++)>\\+?+([0-9.]++)(%|[^0-9]++)");

  /**
   * Reads a condition.
   *
   * @throws IllegalArgumentException with a message fit for the user
   */
  public static Gate parse(String text) {
    Matcher form = FORM.matcher(text.replaceAll("[\\s'\"]", "").toLowerCase(Locale.ROOT));
    if (!form.matches() || !form.group(2).matches("[0-9]{1,12}(\\.[0-9]{1,12})?")) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is not a condition such as 'p99>+10%' or 'mean>+2ms'; quote it for the shell");
    }
    boolean relative = form.group(3).equals("%");
    double limit =
        relative
            ? Double.parseDouble(form.group(2)) / 100
            : (double) Quantities.duration(form.group(2) + form.group(3)).toNanos();
    for (Statistic statistic : Statistic.values()) {
      if (statistic.heading().equals(form.group(1))
          || statistic.name().equalsIgnoreCase(form.group(1))) {
        return new Gate(text.strip(), statistic, relative, limit);
      }
    }
    throw new IllegalArgumentException(
        "'" + form.group(1) + "' cannot be compared: use mean, p50, p90, p99 or p99.9");
  }

  /**
   * Returns whether a change is over the limit, and is no noise. A slowdown may itself leave too
   * few calls for a high percentile; but that is at least the median, which may be proof enough.
   */
  boolean fails(Change change, Change median) {
    if (change.isJudged()) {
      return change.low() > 1 && isExceeded(change);
    }
    return change.baseNanos() >= 0 && isOver(change.baseNanos(), median.low() * median.baseNanos());
  }

  /** Returns whether a change is over the limit, noise or not. */
  boolean isExceeded(Change change) {
    return change.baseNanos() >= 0 && isOver(change.baseNanos(), change.newNanos());
  }

  private boolean isOver(double baseNanos, double newNanos) {
    return (relative ? newNanos / Math.max(1, baseNanos) - 1 : newNanos - baseNanos) > limit;
  }
}

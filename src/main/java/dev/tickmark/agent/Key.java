package dev.tickmark.agent;

import java.util.Locale;
import java.util.StringJoiner;

/** The name of an option, the same wherever it is given. */
public enum Key {
  /** The selectors of the methods to time. */
  METHODS,
  /** The selectors of methods to leave alone. */
  EXCLUDE,
  /** The recording's file. */
  OUTPUT,
  /** How often figures are written. */
  INTERVAL,
  /** The most that the probes may cost. */
  BUDGET,
  /** What to measure for each call, beside its duration. */
  MEASURE,
  /** The duration from which a call is slow. */
  SLOW,
  /** How much of a timeline to keep. */
  TRACE,
  /** Where to serve metrics. */
  PROMETHEUS,
  /** The cap on a recording's files. */
  MAXSIZE,
  /** A properties file of further options. */
  CONFIG;

  private static final String PREFIX = "tickmark.";

  /** Reads a key in any letter case, with or without hyphens and the prefix of a property. */
  static Key parse(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT).replace("-", "");
    StringJoiner known = new StringJoiner(", ");
    for (Key key : values()) {
      if (plain.equals(key.toString()) || plain.equals(PREFIX + key)) {
        return key;
      }
      known.add(key.toString());
    }
    throw new IllegalArgumentException("'" + text.strip() + "' is not an option: use " + known);
  }

  boolean isList() {
    return this == METHODS || this == EXCLUDE || this == MEASURE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

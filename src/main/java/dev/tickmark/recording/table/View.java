package dev.tickmark.recording.table;

import dev.tickmark.counter.library.CounterValue;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Which rows to show, and in what order.
 *
 * @param sort the figure to put the largest of first, or null to go by name
 * @param filter what a name must contain, in any letter case; {@code *} stands for anything
 * @param limit the most rows to show
 */
public record View(@Nullable Figure sort, String filter, int limit) {
  /** Every row, the one with the most total time first. */
  public static final View ALL = new View(Figure.TOTAL, "", Integer.MAX_VALUE);

  /**
   * Returns the {@link #sort} for a column's heading or JSON key.
   *
   * @throws IllegalArgumentException with a message fit for the user
   */
  public static @Nullable Figure column(String name) {
    if (name.equalsIgnoreCase("name") || name.equalsIgnoreCase("region")) {
      return null;
    }
    for (Figure figure : Figure.values()) {
      for (String word : List.of(figure.heading(), figure.key(), figure.name())) {
        if (word.equalsIgnoreCase(name)) {
          return figure;
        }
      }
    }
    List<String> headings = Arrays.stream(Figure.values()).map(Figure::heading).toList();
    throw new IllegalArgumentException(
        "'" + name + "' is not a column: use " + String.join(", ", headings) + " or name");
  }

  /** Returns the rows to show. */
  public List<Row> select(List<Row> rows) {
    Comparator<Row> largestFirst =
        Comparator.comparingLong(row -> sort == null ? 0 : -row.get(sort));
    return rows.stream()
        .filter(row -> matches(row.name()))
        .sorted(largestFirst.thenComparing(Row::name))
        .limit(limit)
        .toList();
  }

  /** Returns the counters to show. */
  public List<CounterValue> selectCounters(List<CounterValue> counters) {
    return counters.stream().filter(counter -> matches(counter.name())).limit(limit).toList();
  }

  /** Returns whether a name passes the filter. */
  public boolean matches(String name) {
    String lowerName = name.toLowerCase(Locale.ROOT);
    int from = 0;
    for (String piece : filter.toLowerCase(Locale.ROOT).split("\\*", -1)) {
      int at = lowerName.indexOf(piece, from);
      if (at < 0) {
        return false;
      }
      from = at + piece.length();
    }
    return true;
  }
}

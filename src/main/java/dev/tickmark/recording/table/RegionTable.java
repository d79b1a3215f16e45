package dev.tickmark.recording.table;

import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import dev.tickmark.text.Units;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Regions as a table of text, for a snapshot, a report or a live view. */
public final class RegionTable {
  /** On a narrow screen these give way, in this order, until names have room. */
  private static final List<Figure> DISPENSABLE =
      List.of(Figure.MIN, Figure.P90, Figure.P999, Figure.SELF);

  private static final int AMPLE_NAME_WIDTH = 40;
  private static final int LEAST_NAME_WIDTH = 12;
  private static final Pattern PACKAGE = Pattern.compile("\\b(?:[a-z]\\w*+\\.)++(?=[A-Z])");

  private RegionTable() {}

  /**
   * Returns a heading and a line for each row.
   *
   * @param width the most characters in a line; names are shortened and columns dropped to fit
   */
  public static String text(List<Row> rows, int width) {
    Set<Figure> figures = EnumSet.range(Figure.COUNT, Figure.MAX);
    figures.removeAll(List.of(Figure.TIMED, Figure.CLAMPED));
    if (width == Integer.MAX_VALUE) {
      return table(rows, figures, row -> row.name() + marks(row, false));
    }
    int longest = rows.stream().mapToInt(row -> label(row, width).length()).max().orElse(0);
    for (Figure figure : DISPENSABLE) {
      if (nameRoom(rows, figures, width) < Math.min(longest, AMPLE_NAME_WIDTH)) {
        figures.remove(figure);
      }
    }
    int room = nameRoom(rows, figures, width);
    return table(rows, figures, row -> label(row, room));
  }

  private static int nameRoom(List<Row> rows, Set<Figure> figures, int width) {
    return width - table(rows, figures, row -> "").indexOf("region");
  }

  private static String table(List<Row> rows, Set<Figure> figures, Function<Row, String> label) {
    List<Column> columns = new ArrayList<>();
    figures.forEach(figure -> columns.add(Column.figure(figure.heading())));
    columns.add(Column.text("region"));
    Table table = new Table(columns);
    for (Row row : rows) {
      List<String> cells = new ArrayList<>();
      figures.forEach(figure -> cells.add(figure.text(row.get(figure))));
      cells.add(label.apply(row));
      table.add(cells);
    }
    return table.toString();
  }

  /** A mark may be made brief but is never dropped, even if the line then runs over. */
  private static String label(Row row, int room) {
    String name = Units.printable(row.name());
    String marks = marks(row, name.length() + marks(row, false).length() > room);
    return shorten(name, room - marks.length()) + marks;
  }

  private static String marks(Row row, boolean brief) {
    List<String> marks = new ArrayList<>();
    Instant removedAt = row.removedAt();
    if (removedAt != null) {
      Instant time = removedAt.truncatedTo(ChronoUnit.SECONDS);
      marks.add(brief ? "removed" : "removed " + time + ": figures stop there");
    }
    if (row.isSampled() && (!brief || removedAt == null)) {
      marks.add(brief ? "sampled" : "sampled: " + Units.count(row.get(Figure.TIMED)) + " timed");
    }
    if (row.get(Figure.CLAMPED) > 0) {
      marks.add(Units.count(row.get(Figure.CLAMPED)) + " clamped");
    }
    return marks.isEmpty() ? "" : " [" + String.join("; ", marks) + "]";
  }

  /** Gives up packages first, then parameters, then the beginning. */
  static String shorten(String name, int width) {
    int room = Math.max(LEAST_NAME_WIDTH, width);
    String shorter = name.length() <= room ? name : PACKAGE.matcher(name).replaceAll("");
    int parameters = shorter.indexOf('(');
    if (shorter.length() > room && parameters > 0 && shorter.length() - parameters > 4) {
      shorter = shorter.substring(0, parameters) + "(..)";
    }
    return shorter.length() <= room
        ? shorter
        : ".." + shorter.substring(shorter.length() - room + 2);
  }
}

package dev.tickmark.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Rows of text in aligned columns. Cells are made {@linkplain Units#printable printable}. */
public final class Table {
  /** Which edge a column's cells keep to. */
  public enum Align {
    /** For words. */
    LEFT,
    /** For figures. */
    RIGHT
  }

  /** A column's heading and alignment. */
  public record Column(String heading, Align align) {
    /** Returns a column of words. */
    public static Column text(String heading) {
      return new Column(heading, Align.LEFT);
    }

    /** Returns a column of figures. */
    public static Column figure(String heading) {
      return new Column(heading, Align.RIGHT);
    }
  }

  private static final String GAP = "  ";
  private static final String INDENT = GAP.repeat(3);

  private final List<Column> columns;
  private final List<List<String>> rows = new ArrayList<>();
  private final Map<Integer, String> notes = new HashMap<>();

  /** Creates a table that holds only its headings. */
  public Table(List<Column> columns) {
    this.columns = List.copyOf(columns);
    add(columns.stream().map(Column::heading).toList());
  }

  /** Adds a row, with one cell for each column. */
  public void add(List<String> cells) {
    rows.add(cells.stream().map(Units::printable).toList());
  }

  /** Adds an indented line below the last row, outside the columns. */
  public void addNote(String note) {
    notes.merge(rows.size() - 1, INDENT + Units.printable(note) + "\n", String::concat);
  }

  /** Returns the headings and the rows, each ended by a line break. */
  @Override
  public String toString() {
    return toString(Integer.MAX_VALUE, (cell, room) -> cell);
  }

  /** Returns the same, with each row's last cell shortened to the room left in {@code width}. */
  public String toString(int width, BiFunction<String, Integer, String> shorten) {
    int[] widths = new int[columns.size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    StringBuilder out = new StringBuilder();
    for (int number = 0; number < rows.size(); number++) {
      List<String> row = rows.get(number);
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        String cell = row.get(i);
        boolean left = columns.get(i).align() == Align.LEFT;
        // One long name in the last column must not cost every row its length.
        boolean ragged = left && i == widths.length - 1;
        String padding = ragged ? "" : " ".repeat(widths[i] - cell.length());
        cell = ragged && number > 0 ? shorten.apply(cell, width - line.length()) : cell;
        line.append(left ? cell + padding : padding + cell).append(GAP);
      }
      out.append(line.toString().stripTrailing())
          .append('\n')
          .append(notes.getOrDefault(number, ""));
    }
    return out.toString();
  }
}

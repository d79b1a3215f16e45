package dev.tickmark.recording.table;

import dev.tickmark.counter.Mode;
import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.region.Measure;
import dev.tickmark.region.SlowCall;
import dev.tickmark.text.Table;
import dev.tickmark.text.Table.Column;
import dev.tickmark.text.Units;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;

/** The text that follows a {@link RegionTable}. Each part is empty, or opens with a blank line. */
public final class DetailTables {
  private static final int FRAMES_SHOWN = 4;

  private record Ranked(int rank, String region, SlowCall call) {}

  private DetailTables() {}

  /** Returns the mean of each measure for each row that has any, and how many calls that covers. */
  public static String measures(List<Row> rows, int width) {
    List<Row> measured = rows.stream().filter(row -> !row.measures().isEmpty()).toList();
    List<String> names = Row.measureNames(measured);
    boolean ipc = measured.stream().anyMatch(row -> !Double.isNaN(row.ipc()));
    List<Column> columns = new ArrayList<>(List.of(Column.figure("measured")));
    for (String name : names) {
      columns.add(Column.figure(name.equals(Measure.SWITCHES) ? "switches" : name));
      if (name.equals(Measure.CPU)) {
        columns.add(Column.figure("off-cpu"));
      }
    }
    if (ipc) {
      columns.add(Column.figure("IPC"));
    }
    columns.add(Column.text("region (means for each call)"));
    Table table = new Table(columns);
    for (Row row : measured) {
      List<String> cells = new ArrayList<>(List.of(coverage(row)));
      for (String name : names) {
        Measure measure = row.measure(name);
        cells.add(measure == null ? Units.UNAVAILABLE : amount(name, measure.perCall()));
        if (name.equals(Measure.CPU)) {
          long offCpu = row.get(Figure.OFF_CPU);
          cells.add(Units.nanos(measure == null ? -1 : offCpu / measure.calls()));
        }
      }
      if (ipc) {
        cells.add(Units.number(row.ipc()));
      }
      cells.add(row.name());
      table.add(cells);
    }
    return measured.isEmpty() ? "" : "\n" + table.toString(width, RegionTable::shorten);
  }

  /**
   * Returns up to {@code limit} slow calls, taking each row's worst before any row's second worst.
   * One that was slow because of a call within it is left to that call.
   *
   * @param stacks whether to follow a row's worst call with where it was called from
   */
  public static String slowCalls(List<Row> rows, int limit, boolean stacks, int width) {
    Map<String, List<SlowCall>> within = new HashMap<>();
    rows.forEach(
        row ->
            row.slowCalls()
                .forEach(
                    call ->
                        call.enclosing()
                            .forEach(
                                outer ->
                                    within
                                        .computeIfAbsent(outer, name -> new ArrayList<>())
                                        .add(call))));
    List<Ranked> all = new ArrayList<>();
    for (Row row : rows) {
      int rank = 0;
      for (SlowCall call : row.slowCalls()) {
        if (within.getOrDefault(row.name(), List.of()).stream()
            .noneMatch(inner -> explains(inner, call))) {
          all.add(new Ranked(rank++, row.name(), call));
        }
      }
    }
    Comparator<Ranked> worstFirst = Comparator.comparingLong(slow -> -slow.call().nanos());
    List<Ranked> shown =
        all.stream()
            .sorted(Comparator.comparingInt(Ranked::rank).thenComparing(worstFirst))
            .limit(limit)
            .sorted(worstFirst)
            .toList();
    Table table =
        new Table(
            List.of(
                Column.figure("slow call"),
                Column.figure("cpu"),
                Column.figure("gc"),
                Column.text("cause"),
                Column.text("began (UTC)"),
                Column.text("thread"),
                Column.text("region")));
    for (Ranked slow : shown) {
      SlowCall call = slow.call();
      table.add(
          List.of(
              Units.nanos(call.nanos()),
              Units.nanos(call.measures().getOrDefault(Measure.CPU, -1L)),
              pause(call),
              call.cause(),
              Units.timeOfDay(call.start()),
              stacks ? call.thread() : RegionTable.shorten(call.thread(), 12),
              slow.region()));
      if (stacks && slow.rank() == 0) {
        whereabouts(call).forEach(table::addNote);
      }
    }
    return shown.isEmpty() ? "" : "\n" + table.toString(width, RegionTable::shorten);
  }

  /** Returns each counter's change over the span or, if it is a level, its last value. */
  public static String counters(List<CounterValue> counters, int width) {
    Table table =
        new Table(List.of(Column.figure("value"), Column.text("kind"), Column.text("counter")));
    for (CounterValue counter : counters) {
      Number value = counter.value();
      String reason = Objects.toString(counter.reading().unavailableReason(), "");
      table.add(
          List.of(
              value == null ? Units.UNAVAILABLE : exactly(value),
              counter.mode() == Mode.DELTA ? "sum" : "last",
              counter.name()));
      if (value == null && width == Integer.MAX_VALUE) {
        table.addNote(reason);
      }
    }
    return counters.isEmpty() ? "" : "\n" + table.toString(width, RegionTable::shorten);
  }

  private static boolean explains(SlowCall inner, SlowCall outer) {
    // Their starts come from separate readings of the wall clock, so only the middle is compared.
    Instant middle = inner.start().plusNanos(inner.nanos() / 2);
    return inner.nanos() < outer.nanos()
        && inner.nanos() > outer.nanos() / 4 * 3
        && inner.thread().equals(outer.thread())
        && middle.isAfter(outer.start())
        && middle.isBefore(outer.start().plusNanos(outer.nanos()));
  }

  private static String exactly(Number value) {
    return value instanceof Double ? value.toString() : Units.count(value.longValue());
  }

  private static String coverage(Row row) {
    LongSummaryStatistics calls =
        row.measures().stream().mapToLong(Measure::calls).summaryStatistics();
    String most = Units.count(Math.min(calls.getMax(), row.get(Figure.COUNT)));
    String least = Units.count(row.get(Figure.MEASURED));
    return (row.isSampled() ? "~" : "") + (least.equals(most) ? most : least + "-" + most);
  }

  private static String amount(String measure, double amount) {
    if (Row.isTime(measure)) {
      return Units.nanos(Math.round(amount));
    }
    return Units.number(amount) + (measure.equals(Measure.ALLOC) ? " B" : "");
  }

  private static String pause(SlowCall call) {
    if (call.gcPauses() > 0 && call.gcPauseNanos() == 0) {
      return "<1 ms";
    }
    return call.gcPauses() == 0 ? "-" : Units.nanos(call.gcPauseNanos());
  }

  private static List<String> whereabouts(SlowCall call) {
    List<String> lines = new ArrayList<>();
    List<String> used = new ArrayList<>();
    call.measures().forEach((name, value) -> used.add(name + " " + amount(name, (double) value)));
    if (!used.isEmpty()) {
      lines.add("used " + String.join(", ", used));
    }
    if (!call.enclosing().isEmpty()) {
      lines.add("within " + String.join(" > ", call.enclosing()));
    }
    call.stack().stream().limit(FRAMES_SHOWN).forEach(frame -> lines.add("at " + frame));
    return lines;
  }
}

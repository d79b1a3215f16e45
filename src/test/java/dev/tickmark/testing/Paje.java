package dev.tickmark.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A Paje trace as {@code pj_dump} reads it: rows of fields, the first of which is the row's kind.
 */
public record Paje(List<List<String>> rows) {
  /** Fails on any warning, which that program prints among its rows. */
  public static Paje dump(Path trace) {
    Outcome dump =
        Tools.run(Tools.require("pj_dump").toString(), "-u", "-l", "9", trace.toString())
            .succeeded();
    assertThat(dump.stderr()).isEmpty();
    List<List<String>> rows =
        dump.stdout().lines().map(line -> List.of(line.split(", ", -1))).toList();
    assertThat(rows)
        .isNotEmpty()
        .map(row -> row.get(0))
        .isSubsetOf("Container", "State", "Link", "Variable", "Event");
    return new Paje(rows);
  }

  /** Returns the chosen fields of each row of a kind, with a space between them. */
  public List<String> select(String kind, int... fields) {
    return of(kind).stream()
        .map(row -> IntStream.of(fields).mapToObj(row::get).collect(Collectors.joining(" ")))
        .toList();
  }

  public List<List<String>> of(String kind) {
    return rows.stream().filter(row -> row.get(0).equals(kind)).toList();
  }

  /** Returns each state as its depth and its name. */
  public List<String> states() {
    return of("State").stream()
        .map(row -> row.get(6).replaceAll("\\..*", " ") + row.get(7))
        .toList();
  }
}

package dev.tickmark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.recording.read.Fixture;
import dev.tickmark.recording.table.View;
import dev.tickmark.region.Stats;
import dev.tickmark.testing.Recordings;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopScreenTest {
  private final TopScreen screen =
      new TopScreen(Recordings.header(1, "a"), Fixture.interval(1), View.ALL);

  @ParameterizedTest
  @CsvSource({"24, 80", "50, 132", "30, 70"})
  void theTablesFitTheTerminalAndNoneIsPushedOff(int rows, int columns) {
    screen.add(
        Recordings.second(
            2,
            IntStream.range(0, 200)
                .mapToObj(
                    i -> Stats.of("com.acme.orders.matching.Book::match" + i + "(Order, int)", i))
                .toList(),
            List.of()));

    List<String> lines = screen.lines(new Terminal.Size(rows, columns));

    assertThat(lines).hasSizeBetween(rows - 2, rows).anyMatch(line -> line.contains("db::broken"));
    assertThat(lines)
        .filteredOn(line -> line.contains("::match"))
        .allMatch(line -> line.length() <= columns);
  }

  @Test
  void keysSortAndChooseTheLastInterval() {
    screen.add(Recordings.second(2, Stats.of("late", 1)));

    screen.press('c');
    assertThat(text()).containsSubsequence("by count", "::hot()", "::c(int)", "late");
    screen.press('i');
    assertThat(text()).contains("the last interval", "late", "removed").doesNotContain("::c(int)");
  }

  private String text() {
    return String.join("\n", screen.lines(new Terminal.Size(50, 200)));
  }
}

package dev.tickmark.recording.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.export.Window;
import dev.tickmark.export.trace.Timeline;
import dev.tickmark.recording.format.Summary;
import dev.tickmark.testing.Json;
import dev.tickmark.testing.Recordings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What version 1 of the format held must be read for ever. The file is never written again. */
class VersionOneTest {
  private final Path file = Path.of("src/test/resources/recordings/version-1.tmk");

  @Test
  void everyFigureIsRead() throws IOException {
    Merged merged = Merged.read(List.of(file), (run, interval) -> {});
    Summary expected = new Summary();
    expected.add(Fixture.interval(1));

    assertThat(merged.runs()).containsExactly(Recordings.header(1, "a"));
    assertThat(merged.summary().regions()).usingRecursiveComparison().isEqualTo(expected.regions());
    assertThat(merged.summary().counters()).isEqualTo(expected.counters());
    assertThat(merged.summary().removals()).isEqualTo(expected.removals());
    assertThat(merged.summary().notices()).isEqualTo(expected.notices());
    assertThat(merged.summary().overhead()).isEqualTo(0.04);
    assertThat(merged.summary().isComplete()).isTrue();
  }

  @Test
  void everyKindOfTracedEventIsRead() throws IOException {
    ByteArrayOutputStream chrome = new ByteArrayOutputStream();
    try (Timeline timeline = Timeline.read(List.of(file), Window.ALL)) {
      timeline.writeChrome(chrome, true);
    }

    assertThat(Json.parse(chrome.toString(UTF_8)).get("traceEvents").items())
        .map(event -> event.text("ph") + " " + event.text("name"))
        .contains(
            "X outer",
            "X inner (failed)",
            "b token",
            "X state",
            "C rank: load",
            "I instant",
            "s link",
            "f link",
            "C db::rows");
  }
}

package dev.tickmark.export;

import dev.tickmark.recording.format.Figure;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Row;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A report as the maps and lists of a JSON document. What was not measured is null. */
public final class JsonReport {
  /** What no recording measures yet. */
  static final List<String> MEASURES = List.of("cpuNanos", "contextSwitches", "allocatedBytes");

  private JsonReport() {}

  /** Returns the document. */
  public static Map<String, @Nullable Object> of(Report report) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("complete", report.complete());
    json.put("start", Objects.toString(report.start(), null));
    json.put("end", Objects.toString(report.end(), null));
    json.put("overhead", report.overhead());
    json.put("runs", report.runs().stream().map(JsonReport::run).toList());
    json.put("notices", report.notices().stream().map(JsonReport::notice).toList());
    json.put("counters", List.of());
    json.put("regionsLeftOut", report.rowsLeftOut());
    json.put("regions", report.rows().stream().map(JsonReport::region).toList());
    return json;
  }

  private static Map<String, Object> run(Header run) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("id", HexFormat.of().toHexDigits(run.runId()));
    json.put("start", run.start().toString());
    json.put("host", run.host());
    json.put("pid", run.pid());
    json.put("jvm", run.jvm());
    json.put("clock", run.clock());
    json.put("frequencyHz", run.frequencyHz());
    json.put("options", run.options());
    return json;
  }

  private static Map<String, Object> notice(Notice notice) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("severity", TextReport.word(notice.severity()));
    json.put("text", notice.text());
    return json;
  }

  private static Map<String, @Nullable Object> region(Row row) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("name", row.name());
    for (Figure figure : Figure.values()) {
      json.put(figure.key(), row.figures().get(figure));
    }
    MEASURES.forEach(key -> json.put(key, null));
    json.put("sampled", row.isSampled());
    json.put("removedAt", Objects.toString(row.removedAt(), null));
    return json;
  }
}

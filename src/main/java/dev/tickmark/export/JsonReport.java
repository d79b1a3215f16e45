package dev.tickmark.export;

import dev.tickmark.counter.library.CounterValue;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.table.Figure;
import dev.tickmark.recording.table.Row;
import dev.tickmark.region.Measure;
import dev.tickmark.region.SlowCall;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A report as the maps and lists of a JSON document. What was not measured is null. */
public final class JsonReport {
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
    json.put("counters", report.counters().stream().map(JsonReport::counter).toList());
    json.put("regionsLeftOut", report.rowsLeftOut());
    json.put("regions", report.rows().stream().map(JsonReport::region).toList());
    if (!report.hosts().isEmpty()) {
      Map<String, Object> hosts = new LinkedHashMap<>();
      report.hosts().forEach((host, own) -> hosts.put(host, of(own)));
      json.put("hosts", hosts);
    }
    return json;
  }

  private static Map<String, Object> run(Header run) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("id", HexFormat.of().toHexDigits(run.runId()));
    json.put("start", run.start().toString());
    json.put("host", run.host());
    json.put("pid", run.pid());
    json.put("jvm", run.jvm());
    json.put("cpu", run.cpu());
    json.put("clock", run.clock());
    json.put("frequencyHz", run.frequencyHz());
    json.put("options", run.options());
    return json;
  }

  /** Returns a notice. */
  public static Map<String, Object> notice(Notice notice) {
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
    json.put("ipc", finite(row.ipc()));
    json.put("sampled", row.isSampled());
    json.put("removedAt", Objects.toString(row.removedAt(), null));
    json.put("measures", row.measures().stream().map(JsonReport::measure).toList());
    json.put("slowCalls", row.slowCalls().stream().map(JsonReport::slowCall).toList());
    return json;
  }

  private static Map<String, Object> measure(Measure measure) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("name", measure.name());
    json.put("total", measure.total());
    json.put("calls", measure.calls());
    json.put("perCall", measure.perCall());
    return json;
  }

  private static Map<String, @Nullable Object> slowCall(SlowCall call) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("start", call.start().toString());
    json.put("nanos", call.nanos());
    json.put("cause", call.cause());
    json.put("thread", call.thread());
    json.put("enclosing", call.enclosing());
    json.put("measures", call.measures());
    json.put("gcPauses", call.gcPauses() < 0 ? null : call.gcPauses());
    json.put("gcPauseNanos", call.gcPauseNanos() < 0 ? null : call.gcPauseNanos());
    json.put("stack", call.stack());
    return json;
  }

  private static Map<String, @Nullable Object> counter(CounterValue counter) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("name", counter.name());
    json.put("value", counter.value() instanceof Double real ? finite(real) : counter.value());
    json.put("mode", counter.mode().name().toLowerCase(Locale.ROOT));
    json.put("unavailableReason", counter.reading().unavailableReason());
    return json;
  }

  /** Returns the number, or null for NaN and infinity, which JSON lacks. */
  public static @Nullable Number finite(double number) {
    return Double.isFinite(number) ? number : null;
  }
}

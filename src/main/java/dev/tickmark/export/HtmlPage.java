package dev.tickmark.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.tickmark.region.RegionStats;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One run, or two overlaid, as a page that holds its own script, style and data. */
public final class HtmlPage {
  /** How many slices to read a run in. */
  public static final int SLICES = 120;

  private static final List<Double> PERCENTS =
      List.of(
          0.0, 10.0, 25.0, 50.0, 70.0, 80.0, 90.0, 95.0, 98.0, 99.0, 99.5, 99.8, 99.9, 99.95, 99.99,
          99.999);

  private static final Pattern SLOT = Pattern.compile("\\{\\{([\\w.]+)}}");

  private final List<Map<String, @Nullable Object>> runs = new ArrayList<>();

  /** Creates a page with no run on it. */
  public HtmlPage() {}

  /** Adds a run, of which the page shows what the report does. */
  public HtmlPage add(String label, Report report, Run run) {
    Map<String, @Nullable Object> json = JsonReport.of(report);
    json.put("label", label);
    json.put("heading", TextReport.heading(report));
    json.put(
        "charts",
        report.rows().stream()
            .map(row -> charts(run.summary().region(row.name()), run.slices()))
            .toList());
    runs.add(json);
    return this;
  }

  /** Returns the page, with the JSON of a comparison if it has two runs. */
  public String render(@Nullable Map<String, Object> comparison) throws IOException {
    Map<String, @Nullable Object> data = new LinkedHashMap<>();
    data.put("percents", PERCENTS);
    data.put("runs", runs);
    data.put("comparison", comparison);
    // Without a '<', no name can end the element that holds it.
    String json =
        JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(data).replace("<", "\\u003c");
    String script =
        resource("uPlot.iife.min.js")
            + resource("format.js")
            + resource("table.js")
            + resource("detail.js")
            + resource("page.js");
    Map<String, String> parts =
        Map.of(
            "style",
            resource("uPlot.min.css") + resource("page.css"),
            "script",
            script,
            "hash",
            sha256(script),
            "data",
            json);
    return SLOT.matcher(resource("page.html"))
        .replaceAll(slot -> Matcher.quoteReplacement(String.valueOf(parts.get(slot.group(1)))));
  }

  private static Map<String, Object> charts(RegionStats region, Slices slices) {
    List<List<Number>> times = new ArrayList<>();
    slices
        .of(region.name())
        .forEach(
            (seconds, slice) ->
                times.add(
                    List.of(
                        seconds,
                        slice.percentileNanos(50),
                        slice.percentileNanos(99),
                        slice.maxNanos())));
    // The curve ends where fewer than one call lies beyond it.
    List<Long> curve =
        PERCENTS.stream()
            .filter(percent -> (double) region.timedCount() * (100 - percent) >= 99.9)
            .map(region::percentileNanos)
            .toList();
    return new TreeMap<>(Map.of("curve", curve, "times", times));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = HtmlPage.class.getResourceAsStream("page/" + name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
    }
  }

  private static String sha256(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}

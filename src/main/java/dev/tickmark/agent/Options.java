package dev.tickmark.agent;

import dev.tickmark.agent.select.Selection;
import dev.tickmark.recording.write.Recorder;
import dev.tickmark.recording.write.RotatingFile;
import dev.tickmark.region.AgentWishes;
import dev.tickmark.text.Quantities;
import dev.tickmark.trace.Tracing;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What a session is to do, checked and with defaults filled in.
 *
 * @param text the options as they were given
 * @param selection the methods to time, or null for none
 * @param output the file that was asked for, if one was
 * @param budget the share of the application's CPU time that probes may cost; empty for no limit
 * @param slow the duration from which calls are kept as slow, if any are
 * @param prometheus where to serve metrics, if anywhere; it is not yet resolved
 */
public record Options(
    OptionText text,
    @Nullable Selection selection,
    @Nullable Path output,
    Duration interval,
    OptionalDouble budget,
    List<String> measures,
    @Nullable Duration slow,
    Tracing tracing,
    @Nullable InetSocketAddress prometheus,
    long maxBytes) {

  private static final double DEFAULT_BUDGET = 0.05;
  private static final Path DEFAULT_OUTPUT = Path.of("tickmark-%p.tmk");

  /**
   * Understands the text.
   *
   * @throws IllegalArgumentException naming the option, what is wrong with it, and the fix
   */
  public static Options of(OptionText text) {
    List<String> methods = text.list(Key.METHODS);
    if (methods.isEmpty() && text.get(Key.METHODS) != null) {
      throw new IllegalArgumentException("methods has no value");
    }
    Selection selection =
        methods.isEmpty() ? null : Selection.parse(methods, text.list(Key.EXCLUDE));
    Key key = Key.OUTPUT;
    try {
      String file = text.get(key);
      Path output = file == null ? null : Path.of(file);
      key = Key.INTERVAL;
      Duration interval = interval(text.get(key));
      key = Key.BUDGET;
      OptionalDouble budget = budget(text.get(key));
      key = Key.MEASURE;
      List<String> measures = measures(text.list(key));
      key = Key.SLOW;
      Duration slow = slow(text.get(key));
      key = Key.TRACE;
      Tracing tracing = tracing(text.get(key));
      key = Key.PROMETHEUS;
      String address = text.get(key);
      InetSocketAddress prometheus = address == null ? null : Quantities.address(address);
      key = Key.MAXSIZE;
      long maxBytes = maxBytes(text.get(key));
      return new Options(
          text, selection, output, interval, budget, measures, slow, tracing, prometheus, maxBytes);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(key + ": " + e.getMessage(), e);
    }
  }

  /** Returns the file to record to, in which {@code %p} stands for the pid. */
  public Path outputOrDefault() {
    return output != null ? output : DEFAULT_OUTPUT;
  }

  /** Returns these options with the methods and the budget of others. */
  Options following(Options other) {
    return new Options(
        text,
        other.selection,
        output,
        interval,
        other.budget,
        measures,
        slow,
        tracing,
        prometheus,
        maxBytes);
  }

  Options withoutTrace() {
    return new Options(
        text,
        selection,
        output,
        interval,
        budget,
        measures,
        slow,
        Tracing.OFF,
        prometheus,
        maxBytes);
  }

  /** Returns whether an agent that is loaded with these options writes a file. */
  boolean isRecording() {
    return output != null
        || tracing != Tracing.OFF
        || (prometheus == null && (selection != null || isMeasuring()));
  }

  /** Returns whether more is wanted of each call than its duration. */
  boolean isMeasuring() {
    return !measures.isEmpty() || slow != null;
  }

  private static List<String> measures(List<String> names) {
    if (names.size() > AgentWishes.MAX_MEASURES) {
      throw new IllegalArgumentException(
          "at most " + AgentWishes.MAX_MEASURES + " can be taken, not " + names.size());
    }
    return names;
  }

  private static @Nullable Duration slow(@Nullable String text) {
    Duration slow = text == null || text.equalsIgnoreCase("off") ? null : Quantities.duration(text);
    if (slow != null && slow.isZero()) {
      throw new IllegalArgumentException("a slow call must be longer than " + text);
    }
    return slow;
  }

  private static Tracing tracing(@Nullable String text) {
    return switch (text == null ? "off" : text.toLowerCase(Locale.ROOT)) {
      case "true", "on", "all" -> Tracing.ALL;
      case "false", "off" -> Tracing.OFF;
      case "recent" -> Tracing.RECENT;
      default -> throw new IllegalArgumentException("'" + text + "' is not true, false or recent");
    };
  }

  private static Duration interval(@Nullable String text) {
    Duration interval = text == null ? Recorder.DEFAULT_INTERVAL : Quantities.duration(text);
    Recorder.checkInterval(interval);
    return interval;
  }

  private static long maxBytes(@Nullable String text) {
    long bytes = text == null ? RotatingFile.DEFAULT_MAX_BYTES : Quantities.bytes(text);
    if (bytes < RotatingFile.LEAST_MAX_BYTES) {
      throw new IllegalArgumentException("'" + text + "' is under the least, 64KB");
    }
    return bytes;
  }

  private static OptionalDouble budget(@Nullable String text) {
    if (text == null) {
      return OptionalDouble.of(DEFAULT_BUDGET);
    } else if (text.equalsIgnoreCase("off")) {
      return OptionalDouble.empty();
    }
    double percent;
    try {
      // A bare 0.5 could be a fraction or a percentage, so the sign is required.
      percent = text.endsWith("%") ? Double.parseDouble(text.substring(0, text.length() - 1)) : 0;
    } catch (NumberFormatException e) {
      percent = 0;
    }
    if (!(percent > 0 && percent <= 100)) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a percentage above 0 and up to 100, such as 5%, or off");
    }
    return OptionalDouble.of(percent / 100);
  }
}

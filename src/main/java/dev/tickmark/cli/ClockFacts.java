package dev.tickmark.cli;

import dev.tickmark.clock.Capability;
import dev.tickmark.clock.ClockInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code selftest} and {@code clock} both say about the clock in use. */
final class ClockFacts {
  private ClockFacts() {}

  static Map<String, @Nullable Object> json(ClockInfo clock) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("source", clock.source());
    json.put("binding", word(clock.binding()));
    json.put("capabilities", words(clock.capabilities()));
    json.put("fallbackReason", clock.fallbackReason().orElse(null));
    json.put("frequencyHz", clock.frequencyHz());
    json.put("incidents", clock.incidents());
    return json;
  }

  static String text(ClockInfo clock) {
    StringBuilder text = new StringBuilder();
    if (clock.fallbackReason().isPresent()) {
      text.append("cycle counter: unsupported, so System.nanoTime stands in\n");
      text.append("reason: ").append(clock.fallbackReason().get()).append('\n');
    } else {
      text.append("cycle counter: " + clock.source() + " through " + clock.binding() + "\n");
    }
    text.append("capabilities: " + String.join(", ", words(clock.capabilities())) + "\n");
    text.append("frequency: " + clock.frequencyHz() + " Hz\n");
    clock.incidents().forEach(incident -> text.append("incident: " + incident + "\n"));
    return text.toString();
  }

  static List<String> words(Set<Capability> capabilities) {
    return capabilities.stream().sorted().map(ClockFacts::word).toList();
  }

  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

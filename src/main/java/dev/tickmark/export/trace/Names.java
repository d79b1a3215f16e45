package dev.tickmark.export.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A number for each name of a state, variable, event or link, so that a {@link Mark} is small. */
final class Names {
  private static final long MAX_BYTES = 48 << 20;
  private static final int BYTES_EACH = 200;
  private static final String OTHERS = "(other names)";

  private final Map<String, Integer> numbers = new HashMap<>(Map.of(OTHERS, 0));
  private final List<String> names = new ArrayList<>(List.of(OTHERS));
  private long bytes;

  int number(String name) {
    Integer known = numbers.get(name);
    if (known != null || hasOverflowed()) {
      return known != null ? known : 0;
    }
    bytes += BYTES_EACH + 2L * name.length();
    numbers.put(name, names.size());
    names.add(name);
    return names.size() - 1;
  }

  String get(int number) {
    return names.get(number);
  }

  boolean hasOverflowed() {
    return bytes > MAX_BYTES;
  }
}

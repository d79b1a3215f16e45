package dev.tickmark.recording.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The removals and notices of many intervals, each once. They outlast the interval they came in.
 */
public final class Remarks {
  static final int MAX_NOTICES = 1000;

  private static final String TOO_MANY = "Notices after the first " + MAX_NOTICES + " are left out";

  private final Map<String, Removal> removals = new LinkedHashMap<>();
  private final Map<String, Notice> notices = new LinkedHashMap<>();

  public void add(Interval interval) {
    for (Removal removal : interval.removals()) {
      Removal known = removals.get(removal.name());
      if (known == null || removal.time().isBefore(known.time())) {
        removals.put(removal.name(), removal);
      }
    }
    for (Notice notice : interval.notices()) {
      add(notice);
    }
  }

  public void add(Notice notice) {
    if (notices.size() < MAX_NOTICES || notices.containsKey(notice.text())) {
      notices.putIfAbsent(notice.text(), notice);
      return;
    }
    // The one line that stands for the rest is as severe as the worst of them.
    Notice rest = notices.get(TOO_MANY);
    if (rest == null || notice.severity().compareTo(rest.severity()) > 0) {
      notices.put(TOO_MANY, new Notice(notice.severity(), TOO_MANY));
    }
  }

  public List<Removal> removals() {
    return new ArrayList<>(removals.values());
  }

  public List<Notice> notices() {
    return new ArrayList<>(notices.values());
  }
}

package dev.tickmark.agent;

import static dev.tickmark.recording.format.Notice.Severity.INFO;
import static dev.tickmark.recording.format.Notice.Severity.WARNING;

import dev.tickmark.agent.weave.Matches;
import dev.tickmark.agent.weave.Weave;
import dev.tickmark.agent.weave.Weaver;
import dev.tickmark.platform.Log;
import dev.tickmark.recording.format.Notice;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells the user what a session's selectors matched. Someone who is watching is told at once. At a
 * JVM's start hardly a class is loaded, so a recording is told after a while, and its warnings are
 * logged as well. Both are told again at the end, if more has matched.
 */
final class MatchNotices {
  private static final long SETTLED_NANOS = 10_000_000_000L;
  private static final int REFUSALS_NAMED = 10;

  private final Weave weave;
  private final boolean watched;
  private final long startNanos = System.nanoTime();
  private final Set<String> said = new HashSet<>();
  private @Nullable Matches matches;
  private long revision;
  private boolean told;
  private List<String> unmatchedBefore = List.of();

  MatchNotices(Weave weave, boolean watched) {
    this.weave = weave;
    this.watched = watched;
  }

  /** Returns a notice for each method, and a warning for everything that is not timed. */
  static List<Notice> listing(Matches matches) {
    List<Notice> notices = new ArrayList<>();
    for (String method : matches.methods()) {
      notices.add(new Notice(INFO, method));
    }
    addWarnings(matches, Integer.MAX_VALUE, notices);
    return notices;
  }

  boolean isHopeless() {
    Matches now = current();
    for (Matches.Unmatched unmatched : now.unmatched()) {
      if (unmatched.cause() == Matches.Cause.NOT_LOADED_YET) {
        return false;
      }
    }
    return now.methods().isEmpty();
  }

  /** Returns what is due to be said, and has not been. */
  List<Notice> next(boolean last) {
    boolean settled = watched || System.nanoTime() - startNanos >= SETTLED_NANOS;
    if (told ? !last : !(last || settled)) {
      return List.of();
    }
    Matches now = current();
    int count = now.methods().size();
    List<Notice> notices = new ArrayList<>();
    if (said.add("matched " + count)) {
      String when = told ? " by the end" : last ? "" : " so far";
      notices.add(
          new Notice(INFO, "Matched " + count + (count == 1 ? " method" : " methods") + when));
    }
    told = true;
    List<String> unmatched = new ArrayList<>();
    for (Matches.Unmatched each : now.unmatched()) {
      unmatched.add(each.selector());
    }
    for (String selector : unmatchedBefore) {
      if (!unmatched.contains(selector)) {
        notices.add(new Notice(INFO, "'" + selector + "' has matched since"));
      }
    }
    unmatchedBefore = unmatched;
    List<Notice> warnings = new ArrayList<>();
    addWarnings(now, REFUSALS_NAMED, warnings);
    for (Notice warning : warnings) {
      if (said.add(warning.text())) {
        notices.add(warning);
      }
    }
    if (!watched) {
      log(now, last);
    }
    return notices;
  }

  /** Looking for near names is slow, so an answer is kept for as long as it holds. */
  private Matches current() {
    long latest = weave.revision();
    if (matches == null || latest != revision) {
      matches = weave.matches();
      revision = latest;
    }
    return matches;
  }

  /** Logs only what leaves the user with less than was asked for, through a likely mistake. */
  private static void log(Matches matches, boolean last) {
    List<Notice> warnings = new ArrayList<>();
    for (Matches.Unmatched unmatched : matches.unmatched()) {
      if (last || unmatched.cause() != Matches.Cause.NOT_LOADED_YET) {
        warnings.add(explain(unmatched));
      }
    }
    if (matches.capped() || matches.methods().isEmpty()) {
      addRefusals(matches, 1, warnings);
    }
    for (Notice warning : warnings) {
      Log.warnOnce(warning.text(), warning.text());
    }
  }

  private static void addWarnings(Matches matches, int refusalsNamed, List<Notice> notices) {
    for (Matches.Unmatched unmatched : matches.unmatched()) {
      notices.add(explain(unmatched));
    }
    addRefusals(matches, refusalsNamed, notices);
  }

  private static void addRefusals(Matches matches, int named, List<Notice> notices) {
    if (matches.capped()) {
      String text = "Only the first " + Weaver.MAX_METHODS + " methods are timed; select fewer";
      notices.add(new Notice(WARNING, text));
    }
    for (Map.Entry<String, String> refusal : matches.refused().entrySet()) {
      if (named-- == 0) {
        notices.add(new Notice(WARNING, "More methods are not timed; --dry-run lists them"));
        return;
      }
      notices.add(new Notice(WARNING, refusal.getKey() + " is not timed: " + refusal.getValue()));
    }
  }

  private static Notice explain(Matches.Unmatched unmatched) {
    String text = "'" + unmatched.selector() + "' has matched nothing";
    if (unmatched.cause() == Matches.Cause.NOT_LOADED_YET) {
      text += " so far: its class is not loaded";
    } else if (unmatched.cause() == Matches.Cause.EXCLUDED) {
      text += ": all that it fits is excluded";
    }
    if (!unmatched.nearNames().isEmpty()) {
      text += ". Did you mean " + String.join(" or ", unmatched.nearNames()) + "?";
    }
    return new Notice(WARNING, text);
  }
}

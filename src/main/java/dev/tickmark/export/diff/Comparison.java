package dev.tickmark.export.diff;

import static java.util.Objects.requireNonNull;

import dev.tickmark.export.Run;
import dev.tickmark.recording.format.Header;
import dev.tickmark.recording.format.Notice;
import dev.tickmark.recording.format.Removal;
import dev.tickmark.recording.table.View;
import dev.tickmark.region.RegionStats;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Two runs, region by region.
 *
 * @param regions the worse ones first
 * @param notices what differs between the machines, and what is amiss in either run
 * @param failures each gate that a region fails
 */
public record Comparison(
    List<Statistic> statistics,
    List<Compared> regions,
    List<Notice> notices,
    List<String> failures) {
  /** How many slices to read a run in. */
  public static final int SLICES = 24;

  /** The chance of any false alarm in a whole comparison. Each figure gets an equal share. */
  private static final double RISK = 0.04;

  /**
   * One region.
   *
   * @param note whether it lacks calls, and whether the budget sampled or removed it; may be empty
   */
  public record Compared(
      String name,
      long baseCount,
      long newCount,
      Map<Statistic, Change> changes,
      Verdict verdict,
      String note) {}

  /** Compares the regions that pass a view's filter. */
  public static Comparison of(Run base, Run next, View view, List<Gate> gates) {
    Set<Statistic> statistics = EnumSet.of(Statistic.MEAN, Statistic.P50, Statistic.P99);
    gates.forEach(gate -> statistics.add(gate.statistic()));
    Set<String> before = base.summary().names();
    Set<String> after = next.summary().names();
    long shared = before.stream().filter(after::contains).filter(view::matches).count();
    double risk = RISK / (double) Math.max(1, shared * statistics.size());
    Set<String> names = new TreeSet<>(before);
    names.addAll(after);
    names.removeIf(name -> !view.matches(name));
    Set<String> removed =
        Stream.of(base, next)
            .flatMap(run -> run.summary().removals().stream())
            .map(Removal::name)
            .collect(Collectors.toSet());
    List<Compared> regions = new ArrayList<>();
    for (String name : names) {
      RegionStats was = base.summary().region(name);
      RegionStats is = next.summary().region(name);
      Collection<RegionStats> earlier = base.slices().of(name).values();
      Collection<RegionStats> later = next.slices().of(name).values();
      Map<Statistic, Change> changes = new EnumMap<>(Statistic.class);
      for (Statistic statistic : statistics) {
        changes.put(
            statistic,
            Change.of(
                Estimate.of(statistic, was, earlier), Estimate.of(statistic, is, later), risk));
      }
      regions.add(judge(was, is, removed.contains(name), changes));
    }
    regions.sort(Comparator.comparing(Compared::verdict));
    List<Notice> notices = notices(base, next);
    List<String> failures = failures(regions, gates, notices);
    return new Comparison(List.copyOf(statistics), regions, notices, failures);
  }

  /**
   * Returns whether a gate had any region to judge. One that had none must not be taken to pass.
   */
  public boolean canJudge(Gate gate) {
    return regions.stream()
        .map(region -> region.changes.get(gate.statistic()))
        .anyMatch(change -> change != null && change.isJudged());
  }

  private static Compared judge(
      RegionStats was, RegionStats is, boolean removed, Map<Statistic, Change> changes) {
    List<String> unjudged =
        changes.entrySet().stream()
            .filter(each -> !each.getValue().isJudged())
            .map(each -> each.getKey().heading())
            .toList();
    Verdict verdict =
        changes.values().stream().map(Change::verdict).min(Comparator.naturalOrder()).orElseThrow();
    String note = unjudged.isEmpty() ? "" : "too few calls for " + String.join(", ", unjudged);
    if (was.count() == 0 || is.count() == 0) {
      note = was.count() == 0 ? "only in the new run" : "only in the base";
    } else if (unjudged.size() == changes.size()) {
      note = "too few calls or intervals";
    }
    boolean sampled = was.timedCount() < was.count() || is.timedCount() < is.count();
    String notes =
        Stream.of(note, sampled ? "sampled" : "", removed ? "removed: figures stop there" : "")
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining("; "));
    return new Compared(is.name(), was.count(), is.count(), changes, verdict, notes);
  }

  private static List<String> failures(
      List<Compared> regions, List<Gate> gates, List<Notice> notices) {
    List<String> failures = new ArrayList<>();
    for (Gate gate : gates) {
      for (Compared region : regions) {
        Change change = requireNonNull(region.changes.get(gate.statistic()));
        if (gate.fails(change, requireNonNull(region.changes.get(Statistic.P50)))) {
          failures.add(gate.text() + " in " + region.name + ": " + DiffReport.describe(change));
        } else if (gate.isExceeded(change)) {
          notices.add(
              new Notice(
                  Notice.Severity.WARNING,
                  gate.text()
                      + " may hold in "
                      + region.name
                      + ", but that could be noise: "
                      + DiffReport.describe(change)));
        }
      }
    }
    return failures;
  }

  private static List<Notice> notices(Run base, Run next) {
    List<Notice> notices = new ArrayList<>();
    Map<String, Function<Header, String>> facts = new LinkedHashMap<>();
    facts.put("JDK", Header::jvm);
    facts.put("CPU", Header::cpu);
    facts.put("clock", Header::clock);
    facts.forEach(
        (what, fact) -> {
          var was = base.headers().stream().map(fact).distinct().sorted().toList();
          var is = next.headers().stream().map(fact).distinct().sorted().toList();
          if (!was.equals(is)) {
            notices.add(
                new Notice(
                    Notice.Severity.WARNING,
                    "The "
                        + what
                        + " differs: "
                        + String.join(" and ", was)
                        + ", then "
                        + String.join(" and ", is)));
          }
        });
    for (Run run : List.of(base, next)) {
      run.summary().notices().stream()
          .filter(notice -> notice.severity() == Notice.Severity.LOSS)
          .forEach(notices::add);
    }
    return notices;
  }
}

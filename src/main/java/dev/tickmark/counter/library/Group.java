package dev.tickmark.counter.library;

import dev.tickmark.counter.Library;
import dev.tickmark.counter.Mode;
import dev.tickmark.counter.Reading;
import java.util.List;
import java.util.Objects;

/** An aggregate of other events. It has a value only within a {@link Sample}, beside theirs. */
public final class Group extends Source {
  static final Reading EMPTY = Reading.unavailable("none of the group's members is registered");

  final Library.Aggregate aggregate;
  final List<String> members;

  /** Creates a group of the events that have these full names. */
  public Group(Library.Aggregate aggregate, List<String> members) {
    super(Mode.INSTANT);
    this.aggregate = Objects.requireNonNull(aggregate, "aggregate");
    this.members = members;
  }

  @Override
  Reading read() {
    return EMPTY;
  }

  Reading combine(Reading a, Reading b) {
    if (a.value() == null || b.value() == null) {
      return a.isAvailable() ? b : a;
    }
    return Reading.of(
        switch (aggregate) {
          case SUM -> Numbers.sum(a.value(), b.value());
          case MIN -> Numbers.min(a.value(), b.value());
          case MAX -> Numbers.max(a.value(), b.value());
        });
  }
}

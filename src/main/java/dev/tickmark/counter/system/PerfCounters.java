package dev.tickmark.counter.system;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Some perf events, open on the thread that created this object, which alone may read them.
 *
 * <p>Any thread may release them. Reading and freeing hold this object's lock, so that a page is
 * never read once unmapped, nor a descriptor once the application may have been given its number.
 */
final class PerfCounters extends Lease {
  /** Each event's count as of the last {@link #read}. */
  final PerfCount[] counts;

  private final List<PerfGroup> groups = new ArrayList<>();
  private final BooleanSupplier wanted;

  /** Opens and starts the events. The housekeeper releases them once they are not wanted. */
  PerfCounters(PerfOpener opener, List<PerfEvent> events, BooleanSupplier wanted) {
    this.wanted = wanted;
    counts = new PerfCount[events.size()];
    synchronized (this) {
      hold();
      for (int i = 0; i < counts.length; i++) {
        counts[i] = new PerfCount();
        place(opener, events.get(i), counts[i]);
      }
      groups.forEach(PerfGroup::start);
    }
  }

  /** The kernel refuses a member that would not fit on the PMU; it then leads another group. */
  private void place(PerfOpener opener, PerfEvent event, PerfCount count) {
    for (PerfGroup group : groups) {
      if (group.mayTake(event) && group.tryAdd(event, count)) {
        return;
      }
    }
    PerfGroup group = new PerfGroup(opener, event.isHardware());
    if (group.tryAdd(event, count)) {
      groups.add(group);
    }
  }

  synchronized boolean isOpen() {
    return !groups.isEmpty();
  }

  /** Brings {@link #counts} up to date; if {@code direct}, with rdpmc where that is allowed. */
  synchronized void read(boolean direct) {
    for (int i = 0; i < groups.size(); i++) {
      groups.get(i).read(direct);
    }
  }

  @Override
  synchronized void free() {
    groups.forEach(group -> group.close("it has been closed"));
    groups.clear();
  }

  @Override
  void tend() {
    if (!wanted.getAsBoolean()) {
      release();
    }
  }
}

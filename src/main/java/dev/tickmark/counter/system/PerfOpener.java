package dev.tickmark.counter.system;

import dev.tickmark.platform.PerfShim;
import dev.tickmark.platform.ThreadShim;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Opens perf events within a budget of descriptors, and explains why one would not open. */
final class PerfOpener {
  static final PerfOpener SYSTEM = new PerfOpener(PerfShim.SYSTEM, ThreadShim.unavailableReason());

  private static final int EPERM = 1;
  private static final int ENOENT = 2;
  private static final int EACCES = 13;
  private static final int EBUSY = 16;
  private static final int ENODEV = 19;
  private static final int EINVAL = 22;
  private static final int ENFILE = 23;
  private static final int EMFILE = 24;
  private static final int ENOSYS = 38;
  private static final int EOPNOTSUPP = 95;

  private static final int MAX_DESCRIPTORS = 4096;

  /** The application keeps all but one part in this many of the descriptors that it may open. */
  private static final int SHARE = 8;

  /** An open descriptor, or else the reason and the remedy. */
  record Opened(int descriptor, boolean userOnly, @Nullable String failure) {
    static Opened failed(String failure) {
      return new Opened(-1, false, failure);
    }
  }

  final PerfShim shim;

  private final @Nullable String noShimReason;
  private final long budget;
  private final AtomicInteger descriptors = new AtomicInteger();

  PerfOpener(PerfShim shim, @Nullable String noShimReason) {
    this.shim = shim;
    this.noShimReason = noShimReason;
    long limit = noShimReason == null ? shim.descriptorLimit() : 0;
    budget = limit < 0 ? MAX_DESCRIPTORS : Math.min(MAX_DESCRIPTORS, limit / SHARE);
  }

  /** Opens an event that may stay open for as long as its thread lives. */
  Opened open(PerfEvent event, int leader) {
    if (noShimReason == null && descriptors.get() >= budget) {
      Lease.releaseEnded();
    }
    Opened opened =
        descriptors.incrementAndGet() > budget && noShimReason == null
            ? Opened.failed(
                "other threads hold all "
                    + budget
                    + " descriptors that perf events may take;"
                    + " count on fewer threads, or raise `ulimit -n`")
            : openBriefly(event, leader);
    if (opened.failure() != null) {
      descriptors.decrementAndGet();
    }
    return opened;
  }

  /** Closes what {@link #open} returned. */
  void close(int descriptor) {
    shim.close(descriptor);
    descriptors.decrementAndGet();
  }

  /** Opens an event and closes it again. */
  Opened probe(PerfEvent event) {
    Opened opened = openBriefly(event, PerfShim.NO_LEADER);
    if (opened.failure() == null) {
      shim.close(opened.descriptor());
    }
    return opened;
  }

  /** Opens an event outside the budget. The caller closes it through the shim, at once. */
  Opened openBriefly(PerfEvent event, int leader) {
    if (noShimReason != null) {
      return Opened.failed("it needs the shim, and " + noShimReason);
    }
    boolean userOnly = event.scope() == PerfEvent.Scope.USER;
    int result = shim.open(event.type(), event.config(), userOnly, leader);
    // The kernel checks permission first, so a refusal may also hide that there is no such event.
    if ((result == -EACCES || result == -EPERM) && event.scope() == PerfEvent.Scope.WIDEST) {
      userOnly = true;
      result = shim.open(event.type(), event.config(), true, leader);
    }
    return result >= 0
        ? new Opened(result, userOnly, null)
        : Opened.failed(explain(event, -result));
  }

  private String explain(PerfEvent event, int errno) {
    return switch (errno) {
      case ENOENT -> missing(event, "ENOENT");
      case ENODEV -> missing(event, "ENODEV");
      case EOPNOTSUPP -> missing(event, "EOPNOTSUPP");
      case EINVAL -> missing(event, "EINVAL");
      case EACCES -> denied(event, "EACCES");
      case EPERM -> denied(event, "EPERM");
      case EBUSY -> "another program has the PMU to itself (EBUSY); stop it";
      case EMFILE, ENFILE -> "no descriptor is free (errno " + errno + "); raise `ulimit -n`";
      case ENOSYS ->
          "this kernel or sandbox has no perf events (ENOSYS); use one with CONFIG_PERF_EVENTS";
      default -> "perf_event_open failed with errno " + errno + "; see `man 2 perf_event_open`";
    };
  }

  private String missing(PerfEvent event, String errno) {
    if (!event.isHardware()) {
      return "this kernel lacks the event (" + errno + "); use a later one";
    }
    return shim.hasPmu()
        ? "this CPU lacks the event (" + errno + "); `perf list` shows those that it has"
        : "this machine has no PMU ("
            + errno
            + "); use bare metal, or a virtual machine that is given one";
  }

  private String denied(PerfEvent event, String errno) {
    int needed = event.scope() == PerfEvent.Scope.NEEDS_KERNEL ? 1 : 2;
    String paranoia = shim.paranoia();
    if (paranoia.matches("[0-9]{1,9}") && Integer.parseInt(paranoia) > needed) {
      return "perf is denied ("
          + errno
          + ") at kernel.perf_event_paranoid="
          + paranoia
          + "; set that to "
          + needed
          + ", or grant CAP_PERFMON";
    }
    return "perf is denied ("
        + errno
        + ") by a seccomp or security policy;"
        + " allow perf_event_open in it, or grant the container CAP_PERFMON";
  }
}

package dev.tickmark.counter.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tickmark.platform.PerfShim;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A kernel with a PMU of four 48-bit counters. It writes pages and read buffers in the layouts of
 * {@code linux/perf_event.h}, and fails a test that uses what it has closed or unmapped.
 */
final class FakePmu extends PerfShim {
  static final int COUNTERS = 4;

  /** The kernel starts a counter at a negative value, so that it overflows. */
  private static final long FIRST_RAW = -(1L << 47) + 1;

  static final class Opened {
    int type;
    long config;
    int leader;
    boolean userOnly;
    boolean started;
    long count;
    ByteBuffer page;
  }

  final Map<Integer, Opened> open = new LinkedHashMap<>();
  int kernelErrno;
  int userErrno;
  String paranoia = "2";
  boolean pmu = true;
  boolean rdpmcAllowed = true;
  long limit = 1024;
  int reads;
  int mapped;

  /** Runs once, in the middle of a direct read. */
  Runnable interruption = () -> {};

  private int nextDescriptor = 3;
  private long enabledNanos;
  private long runningNanos;

  PerfOpener opener() {
    return new PerfOpener(this, null);
  }

  /**
   * Runs on the PMU, where each event counts its config plus 1 each nanosecond. No page changes.
   */
  void run(long nanos) {
    enabledNanos += nanos;
    runningNanos += nanos;
    open.values().forEach(event -> event.count += event.started ? nanos * (event.config + 1) : 0);
  }

  /** Runs while other events have the PMU. */
  void runWithoutCounters(long nanos) {
    enabledNanos += nanos;
    rewritePages(false);
  }

  void rewritePages(boolean scheduled) {
    open.forEach(
        (descriptor, event) -> {
          if (event.page != null) {
            event
                .page
                .putInt(8, event.page.getInt(8) + 2)
                .putInt(12, scheduled ? descriptor + 1 : 0)
                .putLong(16, scheduled ? -FIRST_RAW : event.count)
                .putLong(24, enabledNanos)
                .putLong(32, runningNanos)
                .putLong(40, rdpmcAllowed ? 0b110 : 0b010)
                .putShort(48, (short) 48);
          }
        });
  }

  @Override
  public int open(int type, long config, boolean userOnly, int leader) {
    int errno = userOnly ? userErrno : kernelErrno;
    if (errno != 0 || members(leader).size() == COUNTERS) {
      return errno != 0 ? -errno : -22;
    }
    Opened event = new Opened();
    event.type = type;
    event.config = config;
    event.userOnly = userOnly;
    event.leader = leader == NO_LEADER ? nextDescriptor : leader;
    open.put(nextDescriptor, event);
    return nextDescriptor++;
  }

  @Override
  public int enable(int leader) {
    members(leader).forEach(event -> event.started = true);
    rewritePages(true);
    return 0;
  }

  @Override
  public void close(int descriptor) {
    assertThat(open.remove(descriptor)).isNotNull();
  }

  @Override
  public int read(int leader, long[] words) {
    assertThat(open).containsKey(leader);
    reads++;
    int length = 0;
    words[length++] = members(leader).size();
    words[length++] = enabledNanos;
    words[length++] = runningNanos;
    for (Opened event : members(leader)) {
      words[length++] = event.count;
    }
    return length;
  }

  @Override
  public ByteBuffer map(int descriptor) {
    mapped++;
    open.get(descriptor).page = ByteBuffer.allocate(4096);
    return open.get(descriptor).page;
  }

  @Override
  public void unmap(ByteBuffer page) {
    mapped--;
    page.limit(0);
  }

  @Override
  public long rdpmc(int counter) {
    assertThat(rdpmcAllowed).isTrue();
    Runnable once = interruption;
    interruption = () -> {};
    once.run();
    return (FIRST_RAW + open.get(counter).count) & ((1L << 48) - 1);
  }

  @Override
  public long descriptorLimit() {
    return limit;
  }

  @Override
  public String paranoia() {
    return paranoia;
  }

  @Override
  public boolean hasPmu() {
    return pmu;
  }

  private List<Opened> members(int leader) {
    return open.values().stream().filter(event -> event.leader == leader).toList();
  }
}

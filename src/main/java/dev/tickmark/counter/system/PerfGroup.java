package dev.tickmark.counter.system;

import dev.tickmark.platform.PerfShim;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Events that the kernel schedules together, so that their ratios hold even when multiplexed. */
final class PerfGroup {
  private static final int MAX_MEMBERS = 16;
  private static final int ENABLED = 1;
  private static final int RUNNING = 2;
  private static final int FIRST_COUNT = 3;

  private final PerfOpener opener;
  private final boolean hardware;
  private final int[] descriptors = new int[MAX_MEMBERS];
  private final @Nullable ByteBuffer[] pages = new ByteBuffer[MAX_MEMBERS];
  private final PerfCount[] counts = new PerfCount[MAX_MEMBERS];
  private final long[] words = new long[FIRST_COUNT + MAX_MEMBERS];
  private int size;

  PerfGroup(PerfOpener opener, boolean hardware) {
    this.opener = opener;
    this.hardware = hardware;
  }

  /** A software event would be multiplexed along with hardware ones, and rule out rdpmc. */
  boolean mayTake(PerfEvent event) {
    return event.isHardware() == hardware && size < MAX_MEMBERS;
  }

  /** Adds an event whose reads will go to {@code count}, or leaves the failure there. */
  boolean tryAdd(PerfEvent event, PerfCount count) {
    PerfOpener.Opened opened = opener.open(event, size == 0 ? PerfShim.NO_LEADER : descriptors[0]);
    count.failure = opened.failure();
    if (count.failure != null) {
      return false;
    }
    counts[size] = count;
    descriptors[size++] = opened.descriptor();
    return true;
  }

  void start() {
    for (int i = 0; i < size && hardware; i++) {
      pages[i] = PerfPage.map(opener.shim, descriptors[i]);
    }
    int result = opener.shim.enable(descriptors[0]);
    if (result < 0) {
      close("the kernel would not start it (errno " + -result + ")");
    }
  }

  /** Reads every member. With {@code direct}, times may be stale as {@link PerfPage} describes. */
  void read(boolean direct) {
    if (size == 0 || (direct && tryReadDirectly())) {
      return;
    }
    if (opener.shim.read(descriptors[0], words) != FIRST_COUNT + size) {
      close("the kernel has stopped counting it");
    }
    for (int i = 0; i < size; i++) {
      counts[i].count = words[FIRST_COUNT + i];
      counts[i].enabledNanos = words[ENABLED];
      counts[i].runningNanos = words[RUNNING];
    }
  }

  void close(String reason) {
    while (size > 0) {
      ByteBuffer page = pages[--size];
      if (page != null) {
        opener.shim.unmap(page);
      }
      opener.close(descriptors[size]);
      counts[size].failure = reason;
    }
  }

  private boolean tryReadDirectly() {
    for (int i = size - 1; i >= 0; i--) {
      ByteBuffer page = pages[i];
      if (page == null || !PerfPage.tryRead(page, opener.shim, counts[i])) {
        return false;
      }
    }
    // A read by the kernel gives the leader's times, and the two ways must agree.
    for (int i = 1; i < size; i++) {
      counts[i].enabledNanos = counts[0].enabledNanos;
      counts[i].runningNanos = counts[0].runningNanos;
    }
    return true;
  }
}

package dev.tickmark.region;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's watched calls that have no {@link Scope} to hold them, found again by the clock's
 * reading at their start. A token that stops on another thread leaves its call here, so when there
 * is no room the older half is forgotten, and those calls go unmeasured.
 */
final class OpenCalls {
  private final int limit;

  /** The open calls, oldest first, and then spare ones. */
  private Call[] calls = {};

  private int size;

  OpenCalls(int limit) {
    this.limit = limit;
  }

  /** Begins a call, and returns its start. */
  long begin(Watch watch, int regionId, ThreadRegions thread) {
    if (size == calls.length) {
      makeRoom(watch);
    }
    long start = calls[size].begin(watch, regionId, thread);
    size++;
    return start;
  }

  /** Takes out a call that need not be the newest. It is valid until the next one begins. */
  @Nullable Call remove(long start) {
    int at = indexOf(start);
    if (at < 0) {
      return null;
    }
    Call call = calls[at];
    if (at != --size) {
      System.arraycopy(calls, at + 1, calls, at, size - at);
      calls[size] = call;
    }
    return call;
  }

  /** Takes out a call, and any within it whose end was missed. */
  @Nullable Call pop(long start) {
    int at = indexOf(start);
    if (at < 0) {
      return null;
    }
    size = at;
    return calls[at];
  }

  List<Call> open() {
    return Arrays.asList(calls).subList(0, size);
  }

  private int indexOf(long start) {
    int at = size - 1;
    while (at >= 0 && calls[at].start != start) {
      at--;
    }
    return at;
  }

  private void makeRoom(Watch watch) {
    if (size < limit) {
      Call[] more = Arrays.copyOf(calls, size + 1);
      more[size] = new Call(watch);
      calls = more;
      return;
    }
    size /= 2;
    for (int i = 0; i < size; i++) {
      Call older = calls[i];
      calls[i] = calls[size + i];
      calls[size + i] = older;
    }
  }
}

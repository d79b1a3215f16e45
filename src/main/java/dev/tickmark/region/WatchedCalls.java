package dev.tickmark.region;

import dev.tickmark.clock.Cycles;
import org.jspecify.annotations.Nullable;

/** One thread's open calls of watched regions, by token and by the agent's probes. */
final class WatchedCalls {
  private static final int MAX_TOKENS = 32;
  private static final int MAX_METHODS = 256;

  final OpenCalls methods = new OpenCalls(MAX_METHODS);

  private final ThreadRegions thread;
  private final OpenCalls tokens = new OpenCalls(MAX_TOKENS);

  /** What {@link Region#stop} last returned a token for. Most such calls never happen. */
  private @Nullable Call chained;

  private @Nullable Call spare;

  WatchedCalls(ThreadRegions thread) {
    this.thread = thread;
  }

  /** Begins a call, and returns its token. */
  static long start(Watch watch, int regionId) {
    ThreadRegions thread = ThreadRegions.TABLE.currentIfPlatform();
    try {
      return thread == null ? Cycles.now() : thread.watched().tokens.begin(watch, regionId, thread);
    } catch (OutOfMemoryError e) {
      return Cycles.now();
    }
  }

  /**
   * Ends the call of a token and returns it, unless it began on another thread or with other
   * measures.
   */
  static @Nullable Call stop(Watch watch, long token, long end, long nanos) {
    ThreadRegions thread = ThreadRegions.TABLE.currentIfPlatform();
    try {
      Call call = thread == null ? null : thread.watched().end(token, end, nanos);
      return call != null && call.watch.meter.names().equals(watch.meter.names()) ? call : null;
    } catch (OutOfMemoryError e) {
      return null;
    }
  }

  private @Nullable Call end(long token, long end, long nanos) {
    Call call = tokens.remove(token);
    Call next = chained;
    if (call == null) {
      if (next == null || next.start != token) {
        return null;
      }
      call = next;
      next = spare;
      spare = call;
    }
    if (next == null) {
      next = new Call(call.watch);
    }
    if (next != chained) {
      chained = next;
    }
    call.end(end, nanos, thread, next);
    return call;
  }
}

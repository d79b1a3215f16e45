package dev.tickmark.trace.buffer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tickmark.clock.ClockInfo;
import dev.tickmark.clock.Cycles;
import dev.tickmark.perthread.MemoryCap;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The part of a trace that one recording has yet to write. */
public final class Backlog implements AutoCloseable {
  private static final long RECENT_NANOS = 5_000_000_000L;

  /** The calls around a slow one end after it. */
  private static final long AFTERMATH_NANOS = 100_000_000;

  private static final int ANCHOR_TRIES = 3;

  /** An interval's trace, and how many events it lacks. */
  @SuppressWarnings("ArrayRecordComponent") // it is handed on, and never compared
  public record Batch(byte[] bytes, long dropped) {}

  private final long maxBytes = Math.min(8 << 20, MemoryCap.limitBytes() / 8);
  private final boolean recentOnly;
  private final List<Chunk> due = new ArrayList<>();
  private final Deque<Chunk> recent = new ArrayDeque<>();
  private @Nullable Tracer tracer;
  private long dueBytes;
  private long recentBytes;
  private long dropped;
  private long dueUntilNanos = System.nanoTime();

  private Backlog(boolean recentOnly) {
    this.recentOnly = recentOnly;
  }

  /** Starts tracing, if it is off, and keeps everything from now on or only the recent past. */
  public static Backlog open(boolean recentOnly) {
    Backlog backlog = new Backlog(recentOnly);
    synchronized (Tracer.LOCK) {
      backlog.tracer = Tracer.subscribe(backlog);
    }
    MemoryCap.charge(backlog.maxBytes);
    return backlog;
  }

  /** Returns whether a batch has more than its anchor and two counts of 0. */
  public static boolean holdsEvents(byte[] batch) {
    return batch.length > 1 + 3 * Long.BYTES + 2;
  }

  /** Empties the threads' rings, and returns whether it is time to {@link #take}. */
  public boolean drain() {
    synchronized (Tracer.LOCK) {
      if (tracer != null) {
        tracer.drain();
      }
      return dueBytes > maxBytes / 4;
    }
  }

  /**
   * Returns what is due, or null if a flight recorder has nothing to write.
   *
   * @param names gives a region's name, or null if its calls are not this recording's
   */
  public @Nullable Batch take(IntFunction<@Nullable String> names) {
    List<Chunk> chunks;
    long lost;
    synchronized (Tracer.LOCK) {
      var unusedIsTakenNow = drain();
      chunks = List.copyOf(due);
      lost = dropped;
      due.clear();
      dueBytes = 0;
      dropped = 0;
    }
    return recentOnly && chunks.isEmpty() && lost == 0
        ? null
        : new Batch(encode(chunks, lost, names), lost);
  }

  @Override
  public void close() {
    synchronized (Tracer.LOCK) {
      if (tracer != null) {
        tracer.unsubscribe(this);
        tracer = null;
        due.clear();
        recent.clear();
        MemoryCap.charge(-maxBytes);
      }
    }
  }

  void add(@Nullable Chunk chunk, boolean recentRequested) {
    long now = System.nanoTime();
    while (!recent.isEmpty()
        && (recentBytes > maxBytes / 2 || now - recent.element().madeAtNanos > RECENT_NANOS)) {
      recentBytes -= recent.remove().heapBytes();
    }
    if (recentRequested) {
      dueUntilNanos = now + AFTERMATH_NANOS;
      recent.forEach(this::makeDue);
      recent.clear();
      recentBytes = 0;
    }
    if (chunk != null && recentOnly && now - dueUntilNanos >= 0) {
      recent.add(chunk);
      recentBytes += chunk.heapBytes();
    } else if (chunk != null) {
      makeDue(chunk);
    }
  }

  private void makeDue(Chunk chunk) {
    dropped += chunk.dropped;
    if (dueBytes + chunk.heapBytes() > maxBytes) {
      dropped += chunk.events;
    } else {
      due.add(chunk);
      dueBytes += chunk.heapBytes();
    }
  }

  private static byte[] encode(
      List<Chunk> chunks, long dropped, IntFunction<@Nullable String> names) {
    BitSet regions = new BitSet();
    int chunkBytes = 0;
    int size = 6 * Varints.MAX_BYTES;
    for (Chunk chunk : chunks) {
      regions.or(chunk.regions);
      chunkBytes += chunk.bytes.length;
    }
    Map<Integer, byte[]> named = new TreeMap<>();
    for (int id = regions.nextSetBit(0); id >= 0; id = regions.nextSetBit(id + 1)) {
      String name = names.apply(id);
      if (name != null) {
        byte[] utf8 = name.getBytes(UTF_8);
        named.put(id, utf8);
        size += 2 * Varints.MAX_BYTES + utf8.length;
      }
    }
    ByteBuffer out = ByteBuffer.allocate(size);
    putAnchor(out);
    Varints.put(out, dropped);
    Varints.put(out, named.size());
    for (Map.Entry<Integer, byte[]> region : named.entrySet()) {
      Varints.put(out, region.getKey());
      Varints.put(out, region.getValue().length);
      out.put(region.getValue());
    }
    ByteBuffer batch = ByteBuffer.allocate(out.position() + chunkBytes).put(out.flip());
    for (Chunk chunk : chunks) {
      batch.put(chunk.bytes);
    }
    return batch.array();
  }

  /** Writes a reading of the counter and of the wall clock, the closest pair of a few. */
  private static void putAnchor(ByteBuffer out) {
    long ticks = 0;
    Instant wall = Instant.EPOCH;
    for (long tries = 0, best = Long.MAX_VALUE; tries < ANCHOR_TRIES; tries++) {
      long before = Cycles.now();
      Instant now = Instant.now();
      long gap = Cycles.now() - before;
      if (gap < best) {
        best = gap;
        ticks = before + gap / 2;
        wall = now;
      }
    }
    ClockInfo clock = Cycles.info();
    out.put((byte) (clock.fallbackReason().isEmpty() ? 1 : 0)).putLong(clock.frequencyHz());
    out.putLong(ticks).putLong(Instant.EPOCH.until(wall, ChronoUnit.NANOS));
  }
}

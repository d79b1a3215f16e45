package dev.tickmark.trace.buffer;

import dev.tickmark.perthread.MemoryCap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what threads trace, for as long as any {@link Backlog} is open. Writers never take {@link
 * #LOCK}: what finds no room is dropped and counted.
 */
public final class Tracer {
  /** Guards draining, and every backlog. */
  static final Object LOCK = new Object();

  private static final int EVENT_BYTES = 128;
  private static final long SIMULATION_PATIENCE_NANOS = 1_000_000_000;

  private static volatile @Nullable Tracer running;

  private final List<Backlog> backlogs = new ArrayList<>();
  private final Queue<CallRing> rings = new ConcurrentLinkedQueue<>();
  private final Queue<TraceEvent> events = new ConcurrentLinkedQueue<>();
  private final int maxEvents = (int) Math.min(1 << 16, MemoryCap.limitBytes() / 16 / EVENT_BYTES);
  private final AtomicInteger queued = new AtomicInteger();
  private final AtomicLong dropped = new AtomicLong();
  private Chunk.Builder chunk = new Chunk.Builder();
  private volatile boolean recentRequested;

  /** Whether a simulation has waited in vain since the last draining. */
  private volatile boolean stuck;

  private Tracer() {}

  /** Returns the tracer, or null while nothing is traced. */
  public static @Nullable Tracer running() {
    return running;
  }

  /** Has each flight recorder write what it holds. */
  public static void requestRecent() {
    Tracer tracer = running;
    if (tracer != null) {
      tracer.recentRequested = true;
    }
  }

  /** Traces an event, if anything is traced. */
  public static void offer(TraceEvent event) {
    Tracer tracer = running;
    if (tracer != null) {
      tracer.enqueue(event);
    }
  }

  /** Traces a call of the calling thread without a ring. */
  public static void offerCall(long start, long end, int tag) {
    try {
      offer(
          new TraceEvent(
              TraceEvent.CALL, Place.of(Thread.currentThread()), "", start, end, 0, tag));
    } catch (OutOfMemoryError e) {
      // The call is still in its region's figures.
    }
  }

  /** Returns a ring for the calling thread. */
  public CallRing newRing() {
    CallRing ring = new CallRing(this);
    rings.add(ring);
    if (running != this) {
      ring.release();
    }
    return ring;
  }

  static Tracer subscribe(Backlog backlog) {
    Tracer tracer = running == null ? new Tracer() : running;
    if (running == null) {
      MemoryCap.charge((long) tracer.maxEvents * EVENT_BYTES);
      tracer.rehearse();
    }
    tracer.drain(); // what came before is not the newcomer's
    tracer.backlogs.add(backlog);
    running = tracer;
    return tracer;
  }

  void unsubscribe(Backlog backlog) {
    if (backlogs.remove(backlog) && backlogs.isEmpty()) {
      running = null;
      for (CallRing ring; (ring = rings.poll()) != null; ) {
        ring.release();
      }
      events.clear();
      chunk = new Chunk.Builder(); // threads hold their rings, and the rings hold this
      MemoryCap.charge((long) -maxEvents * EVENT_BYTES);
    }
  }

  void drain() {
    boolean requested = recentRequested;
    if (requested) {
      recentRequested = false;
    }
    Chunk drained;
    try {
      drainRings();
      drainEvents();
      drained = chunk.finish();
    } catch (OutOfMemoryError e) {
      dropped.addAndGet(chunk.discard());
      return;
    }
    for (Backlog backlog : backlogs) {
      backlog.add(drained, requested);
    }
  }

  private void drainRings() {
    for (Iterator<CallRing> each = rings.iterator(); each.hasNext(); ) {
      CallRing ring = each.next();
      boolean ended = !ring.thread.isAlive();
      ring.drainTo(chunk);
      if (ended) {
        each.remove();
        ring.release();
      }
    }
  }

  private void drainEvents() {
    TraceEvent event;
    for (int left = queued.get(); left > 0 && (event = events.poll()) != null; left--) {
      queued.decrementAndGet();
      chunk.event(event);
    }
    chunk.dropped(dropped.getAndSet(0));
    stuck = false;
  }

  private void enqueue(TraceEvent event) {
    if (event.place().ownClock()) {
      awaitRoom();
    }
    if (queued.get() < maxEvents) {
      events.add(event);
      queued.incrementAndGet();
    } else {
      dropped.incrementAndGet();
    }
  }

  /** A wait costs a simulation none of its time, where a loss would make its runs differ. */
  private void awaitRoom() {
    long start = System.nanoTime();
    while (queued.get() >= maxEvents / 2 && running == this && !stuck) {
      LockSupport.parkNanos(100_000);
      if (System.nanoTime() - start > SIMULATION_PATIENCE_NANOS) {
        stuck = true;
      }
    }
  }

  /**
   * Loads what writers need, since a class that loads inside a probe could call the probe again.
   */
  private void rehearse() {
    CallRing ring = new CallRing(this);
    ring.add(0, 0, 0);
    ring.drainTo(chunk);
    ring.release();
    enqueue(new TraceEvent(TraceEvent.CREATE, Place.of(ring.thread), "", 0, 0, 0, 0));
  }
}

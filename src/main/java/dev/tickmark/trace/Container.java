package dev.tickmark.trace;

import dev.tickmark.clock.Cycles;
import dev.tickmark.clock.TickClock;
import dev.tickmark.platform.AgentGreeting;
import dev.tickmark.platform.Host;
import dev.tickmark.trace.buffer.Place;
import dev.tickmark.trace.buffer.TraceEvent;
import dev.tickmark.trace.buffer.Tracer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A row of a timeline: a thread, or anything else that you model, such as a host or an MPI rank. It
 * has stacked states, variables and instant events, and links join it to others.
 *
 * <pre>{@code
 * long key = Container.currentThread().send("order");     // put the key in the message
 * ...
 * Container.currentThread().receive(key);                 // in any thread or process
 * }</pre>
 *
 * <p>What a container does is kept while a recording is {@linkplain Tracing tracing}. Every method
 * is safe on any thread. A wrong use is logged with its place in your code, and is left out.
 */
public final class Container {
  /** The top of the tree. It holds nothing but children. */
  public static final Container ROOT = new Container(ContainerType.ROOT, null, null);

  private static final int MAX_STATES = 1024;
  private static final int MAX_VARIABLES = 1024;

  private record State(String name, long start, long order) {}

  /** Null for the root, and for a container that was refused. */
  private final @Nullable Place place;

  private final ContainerType type;
  private final @Nullable TickClock clock;
  private final List<State> states = new ArrayList<>();
  private final Map<String, Double> variables = new HashMap<>();
  private int refusedStates;

  /** Orders what happens at the same time. */
  private long order;

  private Container(ContainerType type, @Nullable Place place, @Nullable TickClock clock) {
    this.type = type;
    this.place = place;
    this.clock = clock;
  }

  /** Returns the calling thread's container, which also shows its regions. */
  public static Container currentThread() {
    AgentGreeting.send();
    return ThreadContainer.TABLE.current().container;
  }

  static Container ofThread() {
    ContainerType type = ContainerType.ROOT.child("HOST").child("PROCESS").child("THREAD");
    return new Container(type, Place.of(Thread.currentThread()), null);
  }

  /**
   * Returns a new child, on this container's clock. Containers of the same type, name and parent
   * share a row, also across processes.
   */
  public Container child(ContainerType type, String name) {
    return create(type, name, clock);
  }

  /** Returns a new child whose times, and those of its children, come from another clock. */
  public Container child(ContainerType type, String name, TickClock clock) {
    return create(type, name, clock);
  }

  /** Enters a state, within any that is open. It is recorded when it is popped. */
  public synchronized void push(String state) {
    if (states.size() == MAX_STATES) {
      refusedStates++;
      Misuse.report("a push with " + MAX_STATES + " states open; pop each state that you push");
    } else if (isUsable()) {
      states.add(new State(state, now(), order++));
      resume();
    }
  }

  /** Leaves the innermost state. */
  public synchronized void pop() {
    if (refusedStates > 0) {
      refusedStates--;
    } else if (!states.isEmpty()) {
      long end = now();
      State state = states.remove(states.size() - 1);
      emit(TraceEvent.STATE, state.name, state.start, end, state.order, states.size());
    } else if (isUsable()) {
      Misuse.report("a pop with nothing pushed");
    }
  }

  /** Gives a variable a value. */
  public synchronized void set(String variable, double value) {
    if (!Double.isFinite(value)) {
      Misuse.report("the value " + value + " for " + variable);
    } else if (variables.size() == MAX_VARIABLES && !variables.containsKey(variable)) {
      Misuse.report("more than " + MAX_VARIABLES + " variables in one container");
    } else {
      variables.put(variable, value);
      mark(TraceEvent.VARIABLE, variable, Double.doubleToLongBits(value));
    }
  }

  /** Adds to a variable, which starts at 0. */
  public synchronized void add(String variable, double amount) {
    set(variable, variables.getOrDefault(variable, 0.0) + amount);
  }

  /** Marks this moment. */
  public void event(String name) {
    mark(TraceEvent.INSTANT, name, 0);
  }

  /** Begins a link, and returns a random key for the receiver to pass to {@link #receive}. */
  public long send(String label) {
    long key = ThreadLocalRandom.current().nextLong() ^ Keys.SALT;
    send(label, key);
    return key;
  }

  /** Begins a link with a key that both sides know. A key's sends meet its receives in order. */
  public void send(String label, long key) {
    mark(TraceEvent.SEND, label, key);
  }

  /** Ends a link. */
  public void receive(long key) {
    mark(TraceEvent.RECEIVE, "", key);
  }

  private Container create(ContainerType childType, String name, @Nullable TickClock childClock) {
    AgentGreeting.send();
    if (!type.equals(childType.parent)) {
      Misuse.report(
          "a container of type " + childType + " cannot be a child of one of type " + type);
    } else if (place != null && place.depth() == Place.MAX_DEPTH) {
      Misuse.report("containers nest more than " + Place.MAX_DEPTH + " deep");
    } else if (place != null || this == ROOT) {
      Place child = new Place(place, childType.name, name, Place.NO_THREAD, childClock != null);
      Tracer.offer(new TraceEvent(TraceEvent.CREATE, child, "", 0, 0, 0, 0));
      return new Container(childType, child, childClock);
    }
    return new Container(childType, null, null);
  }

  private synchronized void mark(int kind, String name, long value) {
    if (isUsable() && Tracer.running() != null) {
      long now = now();
      emit(kind, name, now, now, order++, value);
    }
  }

  private void emit(int kind, String name, long start, long end, long order, long value) {
    if (place != null && Tracer.running() != null) {
      Tracer.offer(new TraceEvent(kind, place, name, start, end, order, value));
    }
    resume();
  }

  /** A container that was refused has been reported already. */
  private boolean isUsable() {
    if (this == ROOT) {
      Misuse.report("the root holds only other containers; use a child");
    }
    return place != null;
  }

  private long now() {
    return clock == null ? Cycles.now() : clock.toNanos(clock.now());
  }

  private void resume() {
    if (clock != null) {
      clock.resume();
    }
  }

  /** Random numbers are seeded from the time alone, which processes started together may share. */
  private static final class Keys {
    static final long SALT =
        ((long) Host.name().hashCode() << 32 ^ Host.pid()) * 0x9E3779B97F4A7C15L;
  }
}

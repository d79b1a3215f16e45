package dev.tickmark.agent.weave;

import java.util.HashMap;
import java.util.Map;

/** Probes that count the calls of one thread, and run on nothing but arrays. */
public final class CountingProbes {
  private static final int ROWS = 1 << 17;
  private static final Map<String, Integer> IDS = new HashMap<>();
  private static final int[] ENTERED = new int[ROWS];
  private static final int[] RETURNED = new int[ROWS];
  private static final int[] THREW = new int[ROWS];
  private static Thread counted = Thread.currentThread();
  private static boolean muted;

  /** The probes that throw. */
  static String broken = "";

  /** How much more stack the last probe of a call needs than the first. */
  static int extraFrames;

  /** The calls of one row. */
  record Calls(int entered, int returned, int threw) {}

  private CountingProbes() {}

  /** Returns a row's calls since this was last asked. */
  static Calls take(String row) {
    int id = register(row);
    Calls calls = new Calls(ENTERED[id], RETURNED[id], THREW[id]);
    ENTERED[id] = RETURNED[id] = THREW[id] = 0;
    counted = Thread.currentThread();
    return calls;
  }

  public static synchronized int register(String name) {
    IDS.putIfAbsent(name, IDS.size());
    return IDS.get(name);
  }

  public static boolean mute(boolean mute) {
    boolean was = muted;
    if (Thread.currentThread() == counted) {
      muted = mute;
    }
    return was;
  }

  public static Object thread() {
    throwIfBroken("thread");
    return Thread.currentThread();
  }

  public static long mark(Object thread) {
    throwIfBroken("mark");
    return -1;
  }

  public static long enter(Object thread, int id) {
    throwIfBroken("enter");
    count(ENTERED, thread, id);
    return id;
  }

  public static void exit(Object thread, int id, long mark, long token) {
    throwIfBroken("exit");
    descend(extraFrames);
    count(mark == -1 && token == id ? RETURNED : ENTERED, thread, id);
  }

  public static void fail(Object thread, int id, long mark, long token) {
    throwIfBroken("fail");
    descend(extraFrames);
    count(mark == -1 && token == id ? THREW : ENTERED, thread, id);
  }

  private static void count(int[] counts, Object thread, int id) {
    if (thread == counted && !muted) {
      counts[id]++;
    }
  }

  private static void descend(int frames) {
    if (frames > 0) {
      descend(frames - 1);
    }
  }

  @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // String.equals may hold a probe
  private static void throwIfBroken(String probe) {
    if (broken == probe) {
      throw new StackOverflowError();
    }
  }
}

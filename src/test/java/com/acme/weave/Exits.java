package com.acme.weave;

/** Leaves methods and constructors in every way that javac can write. */
@SuppressWarnings({
  "DoNotCallSuggester",
  "InfiniteRecursion",
  "StatementSwitchToExpressionSwitch",
  "UnnecessaryStringBuilder"
}) // the shapes of the code are the point
public class Exits {
  private Exits() {}

  public static void nothing() {}

  public static long wide(long value, double scale) {
    if (scale < 0) {
      return -value;
    }
    for (int i = 0; i < 3; i++) {
      double scaled = value * scale;
      value = (long) scaled;
    }
    return value;
  }

  public static Object pick(int which) {
    switch (which) {
      case 0:
        return null;
      case 1:
        return new StringBuilder(which > 0 ? "one" : "none").toString();
      default:
        return new int[] {which};
    }
  }

  public static void raises(RuntimeException problem) {
    throw problem;
  }

  public static void calleeRaises(RuntimeException problem) {
    raises(problem);
  }

  public static boolean catchesItsOwn(RuntimeException problem) {
    try {
      throw problem;
    } catch (RuntimeException e) {
      return true;
    }
  }

  @SuppressWarnings({"finally", "Finally"})
  public static float finallyWins(RuntimeException problem) {
    try {
      throw problem;
    } finally {
      return 1.5f;
    }
  }

  public static synchronized double locked(Object lock, RuntimeException problem) {
    synchronized (lock) {
      if (problem != null) {
        throw problem;
      }
      return 2.5;
    }
  }

  public static int dereferences(Object[] array) {
    Object first = array[0];
    return first.hashCode();
  }

  /** Counts in {@code ends} each value and each exception that comes back unchanged. */
  public static void overflow(int[] ends, RuntimeException problem) {
    try {
      overflow(ends, problem);
    } catch (StackOverflowError full) {
      // Carry on at the very end of the stack.
    }
    int begun = ends[0];
    try {
      if (begin(ends, begun % 2 == 0 ? null : problem) == begun + 1) {
        ends[1]++;
      }
    } catch (RuntimeException e) {
      ends[1] += e == problem ? 1 : 0;
    }
  }

  public static int begin(int[] ends, RuntimeException problem) {
    ends[0]++;
    if (problem != null) {
      throw problem;
    }
    return ends[0];
  }

  /** A superclass whose constructor can throw. */
  public static class Parent {
    public Parent(int size) {
      if (size == 1) {
        throw new IllegalStateException("in super");
      }
    }
  }

  /** Throws before, in or after the call to its superclass. */
  public static class Child extends Parent {
    public Child(String size) {
      this(size.isEmpty() ? new StringBuilder().length() : Integer.parseInt(size));
    }

    public Child(int size) {
      super(size);
      if (size == 2) {
        throw new IllegalStateException("after super");
      }
    }
  }
}

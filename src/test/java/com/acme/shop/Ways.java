package com.acme.shop;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Leaves methods and constructors in every way, and prints what came of it. */
public final class Ways {
  @SuppressWarnings("StaticAssignmentOfThrowable") // its identity is what is checked
  private static final RuntimeException FAILURE = new IllegalStateException("the one failure");

  private Ways() {}

  static class Base {
    Base(boolean fails) {
      if (fails) {
        throw FAILURE;
      }
    }
  }

  static final class Derived extends Base implements Supplier<String> {
    Derived() {
      this(false);
    }

    Derived(boolean fails) {
      super(fails);
    }

    @Override
    public String get() {
      return "derived";
    }
  }

  public static void main(String[] arguments) {
    for (int i = 0; i < 10; i++) {
      attempt(Ways::throwsItself);
      attempt(Ways::calleeThrows);
      attempt(Ways::catchesItsOwn);
      attempt(() -> new Derived(true).get());
      Supplier<String> throughBridge = new Derived();
      System.out.println(throughBridge.get());
    }
    try {
      overflows(0);
    } catch (StackOverflowError e) {
      System.out.println("overflowed");
    }
    CompletableFuture<String> pending = later();
    System.out.println(pending.isDone());
  }

  static void throwsItself() {
    throw FAILURE;
  }

  static void calleeThrows() {
    var unused = Optional.empty().orElseThrow(() -> FAILURE);
  }

  static void catchesItsOwn() {
    try {
      throw FAILURE;
    } catch (IllegalStateException e) {
      System.out.println("caught");
    }
  }

  static int overflows(int depth) {
    return depth < 0 ? 0 : overflows(depth + 1) + 1;
  }

  /** Its call is counted though the future never completes. */
  static CompletableFuture<String> later() {
    return new CompletableFuture<>();
  }

  private static void attempt(Runnable call) {
    try {
      call.run();
    } catch (IllegalStateException e) {
      System.out.println("the same exception: " + e.equals(FAILURE));
    }
  }
}

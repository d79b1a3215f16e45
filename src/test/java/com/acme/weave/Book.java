package com.acme.weave;

import java.util.Map;
import java.util.function.IntSupplier;

/** Has one of each kind of declaration that a selector can name. */
public class Book {
  public static final long OPENED = System.nanoTime();

  public int match(int quantity) {
    return quantity + 1;
  }

  public void match(Page page, long[] prices) {}

  public void matchAll(Map.Entry<String, String> entry, String... names) {}

  public void expire(java.util.Date date) {}

  public void expire(java.sql.Date date) {}

  @Timed
  public int cancel() {
    return 0;
  }

  public IntSupplier later() {
    return () -> match(1);
  }

  public native void flush();

  /** A nested class, annotated as a whole. */
  @Timed
  public static class Page {
    public void turn() {}
  }

  /** Overrides a method that the probes call. */
  public static class Clerk extends Thread {
    @Override
    @SuppressWarnings("deprecation") // since Java 19
    public long getId() {
      return 7;
    }
  }
}

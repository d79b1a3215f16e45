package com.acme.shop;

/** Fills its heap for a while, recovers, and then does some work. */
public final class Glutton {
  private static Object[] hoard;

  private Glutton() {}

  public static void main(String[] arguments) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, e) -> Runtime.getRuntime().halt(9));
    Thread.sleep(600);
    for (int size = 1 << 16; size > 0; size /= 4) {
      try {
        while (true) {
          Object[] more = new Object[size];
          more[0] = hoard;
          hoard = more;
        }
      } catch (OutOfMemoryError e) {
        Thread.sleep(200);
      }
    }
    hoard = null;
    for (int i = 0; i < 1000; i++) {
      Shop.match(i);
    }
    Thread.getAllStackTraces().keySet().forEach(thread -> System.out.println(thread.getName()));
  }
}

package com.acme.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;

/** Does what each line of its input says, and then prints "done". */
public final class Shop {
  private static long sum;

  private Shop() {}

  public static void main(String[] arguments) throws IOException {
    System.out.println("ready");
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      switch (line) {
        case "exit" -> System.exit(3);
        case "metaspace" -> System.out.println("metaspace " + metaspaceBytes());
        case "hot" -> hot();
        case "pounce" -> pounce(in);
        default -> trade(Integer.parseInt(line));
      }
      System.out.println("done");
    }
  }

  /** No lambda: the JVM makes a new class for one each time that its class is changed. */
  private static void trade(int orders) {
    for (int order = 0; order < orders; order++) {
      match(order);
    }
  }

  static void match(int order) {
    sum += order;
  }

  static long getter() {
    return sum;
  }

  /** Goes on until it is told anything more. */
  private static void hot() throws IOException {
    int batches = 0;
    for (; System.in.available() == 0; batches++) {
      batch();
    }
    System.out.println("batches " + batches);
  }

  static void batch() {
    for (int i = 0; i < 100_000; i++) {
      sum += getter() * i;
    }
  }

  /** Calls the moment that this method gets probes, which costs a running frame its file name. */
  private static void pounce(BufferedReader in) throws IOException {
    System.out.println("watching");
    while (new Throwable().getStackTrace()[0].getFileName() != null) {
      Thread.onSpinWait();
    }
    linger(in);
  }

  static void linger(BufferedReader in) throws IOException {
    System.out.println("lingering");
    sum += in.readLine().length();
  }

  private static long metaspaceBytes() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getName().equals("Metaspace"))
        .map(MemoryPoolMXBean::getUsage)
        .mapToLong(usage -> usage.getUsed())
        .sum();
  }
}

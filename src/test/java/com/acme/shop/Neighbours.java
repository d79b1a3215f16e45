package com.acme.shop;

import com.sun.jna.Native;
import java.util.List;
import java.util.TreeSet;
import java.util.logging.LogManager;
import org.objectweb.asm.Type;
import org.slf4j.LoggerFactory;

/**
 * Uses its own copies of the libraries that the agent bundles, and prints all that could differ.
 */
public final class Neighbours {
  private Neighbours() {}

  public static final class OwnLogManager extends LogManager {}

  public static void main(String[] arguments) throws InterruptedException {
    Thread.sleep(600); // lets the agent's background work begin
    System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
    System.out.println(LogManager.getLogManager().getClass());
    LoggerFactory.getLogger("shop").warn("the application's own warning");
    System.out.println(Native.POINTER_SIZE + " " + Type.INT_TYPE);
    for (Class<?> type : List.of(LoggerFactory.class, Native.class, Type.class)) {
      System.out.println(type.getProtectionDomain().getCodeSource().getLocation());
    }
    System.out.println(new TreeSet<>(System.getProperties().stringPropertyNames()));
    System.out.println(Thread.currentThread().getThreadGroup().activeCount());
  }
}

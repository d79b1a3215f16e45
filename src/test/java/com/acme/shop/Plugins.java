package com.acme.shop;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;

/** Runs a class in a loader that sees nothing but the JDK, then waits for that to be collected. */
public final class Plugins {
  private Plugins() {}

  public static final class Plugin implements Runnable {
    @Override
    public void run() {}
  }

  public static void main(String[] arguments) throws Exception {
    WeakReference<ClassLoader> loader = runPlugin();
    while (!loader.refersTo(null)) {
      System.gc();
      Thread.sleep(10);
    }
    System.out.println("collected");
  }

  private static WeakReference<ClassLoader> runPlugin() throws Exception {
    URL[] path = {Plugins.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(path, null)) {
      ((Runnable)
              loader.loadClass(Plugins.class.getName() + "$Plugin").getConstructor().newInstance())
          .run();
      return new WeakReference<>(loader);
    }
  }
}

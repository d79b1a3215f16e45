package dev.tickmark.platform;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.Callable;

/** Class loaders such as an application server gives each application. */
final class Loaders {
  private Loaders() {}

  /** Returns a loader with its own copy of everything on the class path. */
  static URLClassLoader ofClassPath() throws IOException {
    String[] entries = System.getProperty("java.class.path").split(File.pathSeparator, -1);
    URL[] urls = new URL[entries.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = new File(entries[i]).toURI().toURL();
    }
    return new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }

  /** Runs the loader's own copy of {@code job}. */
  static Object call(ClassLoader loader, Class<? extends Callable<?>> job) throws Exception {
    return ((Callable<?>) loader.loadClass(job.getName()).getConstructor().newInstance()).call();
  }
}

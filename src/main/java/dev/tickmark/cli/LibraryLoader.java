package dev.tickmark.cli;

import dev.tickmark.counter.Library;
import dev.tickmark.counter.library.GuardedCall;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/**
 * Loads libraries so that they declare their events. Of the command line's own classes they see
 * only Tickmark's, which they must share with it for their events to be found.
 */
final class LibraryLoader extends URLClassLoader {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** Opens a class path of jars and folders, in which {@code FOLDER/*} means the jars there. */
  LibraryLoader(String classPath) throws IOException {
    super(new URL[0], getPlatformClassLoader());
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      if (!entry.endsWith("*")) {
        add(Path.of(entry));
        continue;
      }
      Path folder = existing(Path.of(entry.substring(0, entry.length() - 1)));
      try (var jars = Files.newDirectoryStream(folder, "*.jar")) {
        for (Path jar : jars) {
          add(jar);
        }
      }
    }
  }

  /** Runs every provider, and returns what went wrong with any of them. */
  List<String> declareEvents() {
    List<String> problems = new ArrayList<>();
    List<ServiceLoader.Provider<Library.Provider>> providers = new ArrayList<>();
    Iterator<ServiceLoader.Provider<Library.Provider>> found =
        ServiceLoader.load(Library.Provider.class, this).stream().iterator();
    while (true) {
      try {
        if (!found.hasNext()) {
          break;
        }
        providers.add(found.next());
      } catch (ServiceConfigurationError | LinkageError e) {
        String problem = e + "; check that --class-path has all that the library needs";
        if (problems.contains(problem)) {
          break; // a service loader does not promise to get past a fault
        }
        problems.add(problem);
      }
    }
    if (providers.isEmpty() && problems.isEmpty()) {
      problems.add(
          "nothing on the class path declares events; a library names its provider in"
              + " META-INF/services/"
              + Library.Provider.class.getName());
    }
    for (ServiceLoader.Provider<Library.Provider> provider : providers) {
      String problem = GuardedCall.attempt(() -> declare(provider), PATIENCE);
      if (problem != null) {
        problems.add(provider.type().getName() + " failed to declare its events: " + problem);
      }
    }
    return problems;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (name.startsWith("dev.tickmark.")) {
      try {
        return Library.class.getClassLoader().loadClass(name);
      } catch (ClassNotFoundException e) {
        return super.loadClass(name, resolve);
      }
    }
    return super.loadClass(name, resolve);
  }

  private void declare(ServiceLoader.Provider<Library.Provider> provider) {
    Thread.currentThread().setContextClassLoader(this);
    provider.get().declareEvents();
  }

  private void add(Path entry) throws IOException {
    addURL(existing(entry).toUri().toURL());
  }

  private static Path existing(Path entry) throws IOException {
    if (!Files.exists(entry)) {
      throw new IOException("--class-path names " + entry + ", which does not exist");
    }
    return entry;
  }
}

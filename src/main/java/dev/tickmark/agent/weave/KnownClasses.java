package dev.tickmark.agent.weave;

import dev.tickmark.agent.select.ClassOutline;
import dev.tickmark.agent.select.NearNames;
import dev.tickmark.agent.select.Selector;
import dev.tickmark.agent.weave.Matches.Cause;
import dev.tickmark.agent.weave.Matches.Unmatched;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The classes that are loaded or on the class path, searched for why a selector found nothing. */
final class KnownClasses {
  private static final int MAX_FILES_PER_FOLDER = 20_000;
  private static final int MAX_NAMES = 200_000;
  private static final int MAX_CLASSES_READ = 2_000;

  private final Map<String, Class<?>> loaded = new HashMap<>();
  private final Set<String> names = new LinkedHashSet<>();

  KnownClasses(Class<?>[] loadedClasses) {
    for (Class<?> type : loadedClasses) {
      if (!type.isArray()
          && !type.isHidden()
          && !ClassFiles.isPrivateLibrary(type.getClassLoader(), type.getName())) {
        loaded.put(type.getName(), type);
        add(type.getName());
      }
    }
    for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
      if (!entry.isEmpty()) {
        list(new File(entry));
      }
    }
  }

  List<Unmatched> explain(List<Selector> selectors) {
    return selectors.stream().map(this::explain).toList();
  }

  private Unmatched explain(Selector selector) {
    List<ClassOutline> covered =
        names.stream()
            .filter(name -> NearNames.covers(selector, name))
            .sorted(Comparator.comparing(this::isOfTheJdk))
            .limit(MAX_CLASSES_READ)
            .map(this::outline)
            .filter(Objects::nonNull)
            .toList();
    List<ClassOutline> fitting =
        covered.stream().filter(type -> !selector.select(type, Set.of()).isEmpty()).toList();
    String text = selector.toString();
    if (fitting.stream().anyMatch(type -> loaded.containsKey(type.name()))) {
      return new Unmatched(text, Cause.EXCLUDED, List.of());
    }
    if (!fitting.isEmpty() || covered.stream().anyMatch(selector::awaitsSubtypeOf)) {
      return new Unmatched(text, Cause.NOT_LOADED_YET, List.of());
    }
    return new Unmatched(text, Cause.NOT_FOUND, NearNames.suggest(selector, covered, names));
  }

  private boolean isOfTheJdk(String name) {
    return loaded.containsKey(name) && loaded.get(name).getClassLoader() == null;
  }

  private @Nullable ClassOutline outline(String name) {
    Class<?> type = loaded.get(name);
    ClassLoader loader = type == null ? ClassLoader.getSystemClassLoader() : type.getClassLoader();
    return ClassFiles.outline(ClassFiles.read(loader, name));
  }

  private void list(File entry) {
    try {
      if (entry.isDirectory()) {
        Path root = entry.toPath();
        try (Stream<Path> files = Files.walk(root)) {
          files
              .limit(MAX_FILES_PER_FOLDER)
              .forEach(file -> addFile(root.relativize(file).toString()));
        }
      } else {
        try (ZipFile jar = new ZipFile(entry)) {
          jar.stream().map(ZipEntry::getName).forEach(this::addFile);
        }
      }
    } catch (IOException | UncheckedIOException e) {
      // The JVM, too, passes over an entry that it cannot read.
    }
  }

  /** A hyphen marks what is not a class of this path: META-INF, BOOT-INF, package-info. */
  private void addFile(String path) {
    if (path.endsWith(".class") && !path.contains("-")) {
      String name = path.substring(0, path.length() - ".class".length());
      add(name.replace('/', '.').replace(File.separatorChar, '.'));
    }
  }

  private void add(String name) {
    if (names.size() < MAX_NAMES && !Refusals.isOwn(name)) {
      names.add(name);
    }
  }
}

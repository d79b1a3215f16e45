package dev.tickmark.agent.weave;

import dev.tickmark.agent.select.ClassOutline;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Reads class files as resources, which loads no class. Null means that there is none to read. */
final class ClassFiles {
  /** The agent's private loader; null if the agent is on the class path, as it is in tests. */
  private static final @Nullable ClassLoader PRIVATE_LOADER =
      ClassFiles.class.getClassLoader() == ClassLoader.getSystemClassLoader()
          ? null
          : ClassFiles.class.getClassLoader();

  private ClassFiles() {}

  /** Whether this is the agent's own copy of a library, which users do not know to be there. */
  static boolean isPrivateLibrary(@Nullable ClassLoader loader, String className) {
    return loader != null && loader == PRIVATE_LOADER && !className.startsWith("dev.tickmark.");
  }

  static @Nullable ClassReader read(@Nullable ClassLoader loader, String className) {
    ClassLoader source = loader == null ? ClassLoader.getPlatformClassLoader() : loader;
    try (InputStream in = source.getResourceAsStream(className.replace('.', '/') + ".class")) {
      return in == null ? null : new ClassReader(in.readAllBytes());
    } catch (IOException | RuntimeException | LinkageError e) {
      // A closed or broken loader, or an encrypted file: callers manage without.
      return null;
    }
  }

  static @Nullable ClassOutline outline(@Nullable ClassReader file) {
    try {
      return file == null ? null : ClassOutline.of(file);
    } catch (RuntimeException damaged) {
      return null;
    }
  }
}

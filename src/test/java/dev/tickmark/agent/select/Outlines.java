package dev.tickmark.agent.select;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.objectweb.asm.ClassReader;

/** Outlines of the classes on the tests' class path. */
final class Outlines {
  private Outlines() {}

  static ClassOutline of(Class<?> type) {
    try {
      return ClassOutline.of(new ClassReader(type.getName()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.tickmark.agent.weave;

import dev.tickmark.agent.select.ClassOutline;
import dev.tickmark.agent.select.MethodOutline;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** Defines its own copies of classes, with {@link CountingProbes} in all of their methods. */
final class RewritingLoader extends ClassLoader {
  static final Bridge BRIDGE = bridge();

  /** Why methods were left without probes, by signature. */
  final Map<String, String> failures = new HashMap<>();

  private final Predicate<String> copied;

  RewritingLoader(Predicate<String> copied) {
    super(RewritingLoader.class.getClassLoader());
    this.copied = copied;
  }

  /** Calls the one static method of this name, and throws whatever it throws. */
  static Object call(Class<?> type, String name, Object... arguments) throws Throwable {
    Method method =
        Stream.of(type.getMethods()).filter(m -> m.getName().equals(name)).findAny().orElseThrow();
    try {
      return method.invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  byte[] rewrite(ClassReader reader) {
    ClassOutline outline = ClassOutline.of(reader);
    Map<String, Integer> ids = new HashMap<>();
    for (MethodOutline method : outline.methods()) {
      if (!method.isAbstract() && !method.isNative()) {
        ids.put(method.signature(), CountingProbes.register(outline.rowName(method)));
      }
    }
    ClassRewriter rewriter = new ClassRewriter(reader, BRIDGE.name(), ids);
    byte[] rewritten = rewriter.rewrite();
    failures.putAll(rewriter.failures());
    return rewritten;
  }

  Class<?> define(byte[] bytes) {
    return defineClass(null, bytes, 0, bytes.length);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    ClassReader file = copied.test(name) ? ClassFiles.read(getParent(), name) : null;
    if (file == null) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : define(rewrite(file));
  }

  private static Bridge bridge() {
    try {
      return Bridge.define(
          MethodHandles.lookup(), "dev/tickmark/agent/weave/TestBridge", CountingProbes.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("no bridge", e);
    }
  }
}

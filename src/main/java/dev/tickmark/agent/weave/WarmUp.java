package dev.tickmark.agent.weave;

import dev.tickmark.agent.select.Selection;
import java.util.List;

/**
 * Loads beforehand every class that the transformer uses. One that it loaded itself could be the
 * very class being transformed, and would in any case be hidden from it by the JVM.
 */
final class WarmUp implements Probes {
  /** The parts of ASM that only some class files need. */
  private static final String[] OCCASIONAL = {
    "Attribute$Set",
    "ClassTooLargeException",
    "ConstantDynamic",
    "CurrentFrame",
    "Edge",
    "Handle",
    "MethodTooLargeException",
    "RecordComponentWriter",
    "SymbolTable$LabelEntry",
    "TypePath"
  };

  private WarmUp() {}

  /** Transforms a made-up class, which is never defined, with a transformer of its own. */
  static void transformer(Bridge bridge) {
    bridge.probes().mute(bridge.probes().mute(true));
    ProbeTransformer transformer = new ProbeTransformer(new Bridge(bridge.name(), new WarmUp()));
    Selection selection = Selection.parse(List.of("Sample"), List.of("Sample::mark(Object)"));
    transformer.ledgers = List.of(new Ledger(selection, /* dryRun= */ false, Weaver.MAX_METHODS));
    transformer.transform(
        WarmUp.class.getModule(), null, "Sample", null, null, Bridge.bridgeClass("Sample"));
    for (String name : OCCASIONAL) {
      try {
        Class.forName("org.objectweb.asm." + name, false, WarmUp.class.getClassLoader());
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException("this version of ASM has no " + name, e);
      }
    }
  }

  /** Reads class files from the JDK and from a jar, as finding supertypes will. */
  static void resources() {
    ClassFiles.read(ClassLoader.getSystemClassLoader(), "java.lang.Runnable");
    ClassFiles.read(ClassLoader.getSystemClassLoader(), "dev.tickmark.launcher.Absent");
    ClassFiles.read(WarmUp.class.getClassLoader(), "org.objectweb.asm.Edge");
  }

  @Override
  public int register(String rowName) {
    return 0;
  }

  @Override
  public boolean mute(boolean muted) {
    return false;
  }
}

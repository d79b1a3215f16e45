package dev.tickmark.agent.weave;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Adds probes to some methods of one class file, and copies the rest byte for byte. Methods are
 * known here by their signatures: name and descriptor.
 */
final class ClassRewriter extends ClassVisitor {
  /** HotSpot's {@code HugeMethodLimit}: it never compiles a longer method. */
  private static final int COMPILED_LIMIT_BYTES = 8_000;

  static final int MAX_SLOTS = 65_535;
  private static final String TOO_LARGE = "probes would take it past the JVM's limits for a method";
  private static final String TOO_LARGE_TO_COMPILE =
      "probes would take it past 8,000 bytes, and the JIT would no longer compile it";

  private final ClassReader reader;
  private final String bridge;
  private final Map<String, Integer> ids;
  private final boolean withFrames;
  private final Map<String, Integer> codeOffsets;
  private final Map<String, ProbeCalls> written = new HashMap<>();
  private final Map<String, String> failures = new HashMap<>();

  /** Prepares to add probes, with these ids, that call the class named {@code bridge}. */
  ClassRewriter(ClassReader reader, String bridge, Map<String, Integer> ids) {
    super(Opcodes.ASM9);
    this.reader = reader;
    this.bridge = bridge;
    this.ids = ids;
    this.withFrames = reader.readUnsignedShort(6) >= Opcodes.V1_6;
    this.codeOffsets = findCode(reader);
  }

  /** The new class file, in which every method has its probes except the {@link #failures()}. */
  byte[] rewrite() {
    while (true) {
      int failed = failures.size();
      ClassWriter writer = new ClassWriter(reader, 0);
      cv = writer;
      written.clear();
      reader.accept(this, withFrames ? ClassReader.EXPAND_FRAMES : ClassReader.SKIP_FRAMES);
      for (Map.Entry<String, ProbeCalls> method : written.entrySet()) {
        if (method.getValue().codeBytes() > COMPILED_LIMIT_BYTES
            && reader.readInt(codeOffset(method.getKey()) + 4) <= COMPILED_LIMIT_BYTES) {
          failures.put(method.getKey(), TOO_LARGE_TO_COMPILE);
        }
      }
      try {
        if (failures.size() == failed) {
          return writer.toByteArray();
        }
      } catch (MethodTooLargeException e) {
        if (failures.put(e.getMethodName() + e.getDescriptor(), TOO_LARGE) != null) {
          throw e;
        }
      }
    }
  }

  /** Why each method that was left as it was could not have its probes. */
  Map<String, String> failures() {
    return failures;
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String generics,
      String @Nullable [] exceptions) {
    MethodVisitor out = super.visitMethod(access, name, descriptor, generics, exceptions);
    String signature = name + descriptor;
    Integer id = ids.get(signature);
    if (id == null || failures.containsKey(signature)) {
      return out;
    }
    int ownSlots = reader.readUnsignedShort(codeOffset(signature) + 2);
    if (ownSlots + ProbeCalls.ADDED_SLOTS > MAX_SLOTS) {
      failures.put(signature, TOO_LARGE);
      return out;
    }
    ProbeCalls calls = new ProbeCalls(out, bridge, id, ownSlots, withFrames);
    written.put(signature, calls);
    return new ProbeInserter(reader.getClassName(), access, name, descriptor, out, calls);
  }

  private int codeOffset(String signature) {
    Integer offset = codeOffsets.get(signature);
    if (offset == null) {
      throw new IllegalArgumentException(signature + " has no code");
    }
    return offset;
  }

  /**
   * Finds the body of each {@code Code} attribute (JVMS 4.7.3). A visitor learns the number of
   * locals only after the code, too late to place new ones.
   *
   * <pre>
   * class:     access 2 | this 2 | super 2 | n 2 | interfaces 2n | n 2 | fields | n 2 | methods
   * member:    access 2 | name 2 | descriptor 2 | n 2 | attributes
   * attribute: name 2 | length 4 | body
   * Code body: max_stack 2 | max_locals 2 | code_length 4 | ...
   * </pre>
   */
  private static Map<String, Integer> findCode(ClassReader reader) {
    Map<String, Integer> offsets = new HashMap<>();
    char[] buffer = new char[reader.getMaxStringLength()];
    int at = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
    for (int table = 0; table < 2; table++) {
      int members = reader.readUnsignedShort(at);
      for (at += 2; members > 0; members--) {
        String signature = reader.readUTF8(at + 2, buffer) + reader.readUTF8(at + 4, buffer);
        int attributes = reader.readUnsignedShort(at + 6);
        for (at += 8; attributes > 0; attributes--) {
          if (reader.readUTF8(at, buffer).equals("Code")) {
            offsets.put(signature, at + 6);
          }
          at += 6 + reader.readInt(at + 2);
        }
      }
    }
    return offsets;
  }
}

package dev.tickmark.agent.weave;

import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Builds class files that javac would not write. */
final class Assembler {
  private final ClassWriter writer;

  Assembler(String name, int version, boolean withFrames, String... interfaces) {
    writer = new ClassWriter(withFrames ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS);
    writer.visit(version, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", interfaces);
  }

  static byte[] anInterface(String name, String... parents) {
    ClassWriter type = new ClassWriter(0);
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT;
    type.visit(Opcodes.V17, access, name, null, "java/lang/Object", parents);
    return type.toByteArray();
  }

  /** Adds a public constructor or static method. */
  Assembler method(String name, String descriptor, Consumer<MethodVisitor> body) {
    int access = Opcodes.ACC_PUBLIC | (name.equals("<init>") ? 0 : Opcodes.ACC_STATIC);
    MethodVisitor code = writer.visitMethod(access, name, descriptor, null, null);
    code.visitCode();
    body.accept(code);
    code.visitMaxs(0, 0);
    return this;
  }

  /** Adds a static method of this many bytes that does nothing. */
  Assembler idle(String name, int bytes) {
    return method(
        name,
        "()V",
        code -> {
          for (int i = 1; i < bytes; i++) {
            code.visitInsn(Opcodes.NOP);
          }
          code.visitInsn(Opcodes.RETURN);
        });
  }

  byte[] bytes() {
    return writer.toByteArray();
  }
}

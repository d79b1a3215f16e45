package dev.tickmark.agent.select;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A method's declaration, without its code. Two outlines are equal only if they are the same. */
public final class MethodOutline {
  private final int access;
  private final String name;
  private final String descriptor;
  private final List<String> annotations = new ArrayList<>();

  MethodOutline(int access, String name, String descriptor) {
    this.access = access;
    this.name = name;
    this.descriptor = descriptor;
  }

  /** The name in the class file: {@code <init>} for a constructor. */
  public String name() {
    return name;
  }

  /** The name and descriptor, which tell a method from all others of its class. */
  public String signature() {
    return name + descriptor;
  }

  /** The binary names of the annotations that are kept at run time. */
  public List<String> annotations() {
    return annotations;
  }

  /** Whether the code is outside the class file. */
  public boolean isNative() {
    return (access & Opcodes.ACC_NATIVE) != 0;
  }

  /** Whether there is no code at all. */
  public boolean isAbstract() {
    return (access & Opcodes.ACC_ABSTRACT) != 0;
  }

  List<String> parameterTypes() {
    List<String> names = new ArrayList<>();
    for (Type type : Type.getArgumentTypes(descriptor)) {
      names.add(type.getClassName());
    }
    return names;
  }

  String returnType() {
    return Type.getReturnType(descriptor).getClassName();
  }
}

package dev.tickmark.agent.select;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What selectors see of a class file.
 *
 * @param name the binary name
 * @param superclass the superclass's binary name; empty for {@code Object}
 * @param annotations those kept at run time; the JVM drops the others from a loaded class
 * @param methods those that someone wrote, lambda bodies included, but not the bridges, accessors
 *     and helpers that compilers and other agents add
 */
public record ClassOutline(
    String name, String superclass, List<String> annotations, List<MethodOutline> methods) {

  /** Reads the declarations and skips the code. */
  public static ClassOutline of(ClassReader reader) {
    String superclass = reader.getSuperName();
    ClassOutline outline =
        new ClassOutline(
            reader.getClassName().replace('/', '.'),
            superclass == null ? "" : superclass.replace('/', '.'),
            new ArrayList<>(),
            new ArrayList<>());
    reader.accept(new Collector(outline), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return outline;
  }

  /**
   * The name of a method's row, such as {@code com.acme.Book::match(Order, int)}. Overloads that
   * would look alike get full parameter types, and then return types, so no two methods share one.
   */
  public String rowName(MethodOutline method) {
    String parameters = parameters(method, /* qualified= */ false);
    String returns = "";
    if (isAmbiguous(method, parameters, /* qualified= */ false)) {
      parameters = parameters(method, /* qualified= */ true);
      if (isAmbiguous(method, parameters, /* qualified= */ true)) {
        returns = ": " + method.returnType();
      }
    }
    return name + "::" + method.name() + "(" + parameters + ")" + returns;
  }

  private boolean isAmbiguous(MethodOutline method, String parameters, boolean qualified) {
    for (MethodOutline other : methods) {
      if (other != method
          && other.name().equals(method.name())
          && parameters(other, qualified).equals(parameters)) {
        return true;
      }
    }
    return false;
  }

  private static String parameters(MethodOutline method, boolean qualified) {
    StringBuilder list = new StringBuilder();
    for (String type : method.parameterTypes()) {
      list.append(list.isEmpty() ? "" : ", ");
      list.append(qualified ? type : type.substring(type.lastIndexOf('.') + 1));
    }
    return list.toString();
  }

  private static final class Collector extends ClassVisitor {
    private final ClassOutline outline;

    Collector(ClassOutline outline) {
      super(Opcodes.ASM9);
      this.outline = outline;
    }

    @Override
    public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
      return note(outline.annotations(), descriptor, visible);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      boolean lambda = name.contains("lambda$") || name.startsWith("$anonfun$");
      int generated = lambda ? Opcodes.ACC_BRIDGE : Opcodes.ACC_BRIDGE | Opcodes.ACC_SYNTHETIC;
      if ((access & generated) != 0) {
        return null;
      }
      MethodOutline method = new MethodOutline(access, name, descriptor);
      outline.methods().add(method);
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
          return note(method.annotations(), annotation, visible);
        }
      };
    }

    private static @Nullable AnnotationVisitor note(
        List<String> annotations, String descriptor, boolean visible) {
      if (visible) {
        annotations.add(Type.getType(descriptor).getClassName());
      }
      return null;
    }
  }
}

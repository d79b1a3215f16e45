package dev.tickmark.agent.weave;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Generates the class that instrumented code calls. It lives in {@code java.lang}, which every
 * loader and module can see, but from where the probe class cannot be named. So a subclass beside
 * this one makes the call:
 *
 * <pre>{@code
 * public abstract class TickmarkBridge {            // in java.lang
 *   @Stable private static TickmarkBridge target;   // the one Forwarder
 *
 *   @ForceInline public static long enter(Object thread, int id) {
 *     try { if (thread != null) return target.onEnter(thread, id); } catch (Throwable t) {}
 *     return LOST;
 *   }
 * }
 * final class Forwarder extends TickmarkBridge {    // in this package
 *   protected long onEnter(Object thread, int id) { return MethodProbes.enter(thread, id); }
 * }
 * }</pre>
 *
 * <p>The JIT treats {@code target} as a constant and inlines through it. Method handles would
 * inline too, but linking them slows start-up and runs JDK code that may itself hold probes.
 *
 * @param name the internal name of the class in {@code java.lang}
 */
record Bridge(String name, Probes probes) {
  static final String NAME = "java/lang/TickmarkBridge";
  static final String THREAD = "()Ljava/lang/Object;";
  static final String MARK = "(Ljava/lang/Object;)J";
  static final String ENTER = "(Ljava/lang/Object;I)J";
  static final String LEAVE = "(Ljava/lang/Object;IJJ)V";

  /** Stands for a mark or token whose probe threw. That call's end is not reported. */
  private static final long LOST = 0x8000_0000_1057_1057L;

  private static final String[][] PROBES = {
    {"thread", "onThread", THREAD},
    {"mark", "onMark", MARK},
    {"enter", "onEnter", ENTER},
    {"exit", "onExit", LEAVE},
    {"fail", "onFail", LEAVE}
  };

  /** Where a forwarder leaves itself as it is initialised; reflection would be slower to start. */
  static @Nullable Probes created;

  /** Defines a bridge to {@code probeClass}, under a name that no earlier agent has taken. */
  static synchronized Bridge install(Instrumentation instrumentation, Class<?> probeClass) {
    Map<String, Set<Module>> opens = Map.of("java.lang", Set.of(Bridge.class.getModule()));
    instrumentation.redefineModule(
        Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    String name = NAME;
    for (int n = 2; Class.forName(Object.class.getModule(), name.replace('/', '.')) != null; n++) {
      name = NAME + n;
    }
    try {
      return define(
          MethodHandles.privateLookupIn(Object.class, MethodHandles.lookup()), name, probeClass);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("this JVM does not let an agent define " + name, e);
    }
  }

  /** Defines a bridge in the package of {@code home}. */
  static synchronized Bridge define(Lookup home, String name, Class<?> probeClass)
      throws IllegalAccessException {
    home.defineClass(bridgeClass(name));
    Lookup here = MethodHandles.lookup();
    here.ensureInitialized(
        here.defineClass(forwarderClass(name, Type.getInternalName(probeClass))));
    return new Bridge(name, Objects.requireNonNull(created));
  }

  static byte[] bridgeClass(String name) {
    ClassWriter type = new ClassWriter(0);
    type.visit(V17, ACC_PUBLIC | ACC_ABSTRACT | ACC_SUPER, name, null, "java/lang/Object", null);
    type.visitField(ACC_PRIVATE | ACC_STATIC, "target", "L" + name + ";", null, null)
        .visitAnnotation("Ljdk/internal/vm/annotation/Stable;", true)
        .visitEnd();
    MethodVisitor constructor = constructor(type, "java/lang/Object");
    constructor.visitFieldInsn(PUTSTATIC, name, "target", "L" + name + ";");
    end(constructor, RETURN);
    for (String[] probe : PROBES) {
      type.visitMethod(ACC_PROTECTED | ACC_ABSTRACT, probe[1], probe[2], null, null).visitEnd();
      MethodVisitor code =
          type.visitMethod(ACC_PUBLIC | ACC_STATIC, probe[0], probe[2], null, null);
      code.visitAnnotation("Ljdk/internal/vm/annotation/ForceInline;", true).visitEnd();
      guardedCall(code, name, probe[1], probe[2]);
    }
    return type.toByteArray();
  }

  private static void guardedCall(
      MethodVisitor code, String owner, String name, String descriptor) {
    Label start = new Label();
    Label caught = new Label();
    Label skip = new Label();
    int returnOpcode = Type.getReturnType(descriptor).getOpcode(IRETURN);
    code.visitCode();
    code.visitTryCatchBlock(start, caught, caught, null);
    if (returnOpcode == LRETURN) {
      code.visitVarInsn(ALOAD, 0);
      code.visitJumpInsn(IFNULL, skip);
    } else if (returnOpcode == RETURN) {
      for (int slot : new int[] {2, 4}) {
        code.visitVarInsn(LLOAD, slot);
        code.visitLdcInsn(LOST);
        code.visitInsn(LCMP);
        code.visitJumpInsn(IFEQ, skip);
      }
    }
    code.visitLabel(start);
    code.visitFieldInsn(GETSTATIC, owner, "target", "L" + owner + ";");
    loadArguments(code, descriptor, 0);
    code.visitMethodInsn(INVOKEVIRTUAL, owner, name, descriptor, false);
    code.visitInsn(returnOpcode);
    code.visitLabel(caught);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
    code.visitInsn(POP);
    code.visitLabel(skip);
    code.visitFrame(F_SAME, 0, null, 0, null);
    if (returnOpcode == LRETURN) {
      code.visitLdcInsn(LOST);
    } else if (returnOpcode == ARETURN) {
      code.visitInsn(ACONST_NULL);
    }
    end(code, returnOpcode);
  }

  private static byte[] forwarderClass(String bridge, String probeClass) {
    String self = Type.getInternalName(Bridge.class);
    String probes = Type.getInternalName(Probes.class);
    String name = self + "$Forwarder$" + bridge.substring(bridge.lastIndexOf('/') + 1);
    ClassWriter type = new ClassWriter(0);
    type.visit(V17, ACC_FINAL | ACC_SUPER, name, null, bridge, new String[] {probes});
    MethodVisitor constructor = constructor(type, bridge);
    constructor.visitFieldInsn(PUTSTATIC, self, "created", "L" + probes + ";");
    end(constructor, RETURN);
    MethodVisitor initializer = type.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    initializer.visitCode();
    initializer.visitTypeInsn(NEW, name);
    initializer.visitMethodInsn(INVOKESPECIAL, name, "<init>", "()V", false);
    end(initializer, RETURN);
    for (String[] probe : PROBES) {
      forward(type, probe[1], probe[2], probeClass, probe[0]);
    }
    forward(type, "register", "(Ljava/lang/String;)I", probeClass, "register");
    forward(type, "mute", "(Z)Z", probeClass, "mute");
    return type.toByteArray();
  }

  private static void forward(
      ClassWriter type, String name, String descriptor, String probeClass, String probe) {
    MethodVisitor code = type.visitMethod(ACC_PUBLIC, name, descriptor, null, null);
    code.visitCode();
    loadArguments(code, descriptor, 1);
    code.visitMethodInsn(INVOKESTATIC, probeClass, probe, descriptor, false);
    end(code, Type.getReturnType(descriptor).getOpcode(IRETURN));
  }

  /** Begins a constructor, and leaves the initialised object on its stack. */
  private static MethodVisitor constructor(ClassWriter type, String superclass) {
    MethodVisitor code = type.visitMethod(ACC_PROTECTED, "<init>", "()V", null, null);
    code.visitCode();
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, superclass, "<init>", "()V", false);
    code.visitVarInsn(ALOAD, 0);
    return code;
  }

  private static void loadArguments(MethodVisitor code, String descriptor, int firstSlot) {
    int slot = firstSlot;
    for (Type argument : Type.getArgumentTypes(descriptor)) {
      code.visitVarInsn(argument.getOpcode(ILOAD), slot);
      slot += argument.getSize();
    }
  }

  private static void end(MethodVisitor code, int returnOpcode) {
    int widestCall = Type.getArgumentsAndReturnSizes(LEAVE) >> 2;
    code.visitInsn(returnOpcode);
    code.visitMaxs(widestCall, widestCall);
    code.visitEnd();
  }
}

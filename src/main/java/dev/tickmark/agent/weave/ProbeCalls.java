package dev.tickmark.agent.weave;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DOUBLE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.FLOAT;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INTEGER;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.TOP;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the instructions and frames that one method gains. The new locals follow the method's own,
 * whose numbers show in the messages of {@link NullPointerException}s and so must not change.
 *
 * <pre>
 * | the method's own | thread | mark, mark | token, token | result or exception (1 or 2) |
 * </pre>
 */
final class ProbeCalls {
  static final int ADDED_SLOTS = 7;
  private static final int ARGUMENT_SLOTS = 6;

  private final MethodVisitor out;
  private final String bridge;
  private final int id;
  private final boolean withFrames;
  private final int threadSlot;
  private final int markSlot;
  private final int tokenSlot;
  private final int keptSlot;
  private int codeBytes;

  ProbeCalls(MethodVisitor out, String bridge, int id, int ownSlots, boolean withFrames) {
    this.out = out;
    this.bridge = bridge;
    this.id = id;
    this.withFrames = withFrames;
    this.threadSlot = ownSlots;
    this.markSlot = ownSlots + 1;
    this.tokenSlot = ownSlots + 3;
    this.keptSlot = ownSlots + 5;
  }

  void enter() {
    out.visitMethodInsn(INVOKESTATIC, bridge, "thread", Bridge.THREAD, false);
    out.visitInsn(DUP);
    out.visitInsn(DUP);
    out.visitVarInsn(ASTORE, threadSlot);
    out.visitMethodInsn(INVOKESTATIC, bridge, "mark", Bridge.MARK, false);
    out.visitVarInsn(LSTORE, markSlot);
    pushId();
    out.visitMethodInsn(INVOKESTATIC, bridge, "enter", Bridge.ENTER, false);
    out.visitVarInsn(LSTORE, tokenSlot);
  }

  /**
   * Writes an ending that calls {@code probe} and then, whatever the probe did, applies {@code
   * opcode} to the value that it found on the stack.
   */
  void leave(Label label, String probe, Object[] ownLocals, Type value, int opcode) {
    Object[] kept = value.getSize() == 0 ? new Object[0] : new Object[] {frameType(value)};
    Object[] locals = withProbeLocals(ownLocals, ownLocals.length);
    out.visitLabel(label);
    frame(locals, kept);
    keep(value);
    Label call = here();
    out.visitVarInsn(ALOAD, threadSlot);
    pushId();
    out.visitVarInsn(LLOAD, markSlot);
    out.visitVarInsn(LLOAD, tokenSlot);
    out.visitMethodInsn(INVOKESTATIC, bridge, probe, Bridge.LEAVE, false);
    Label called = here();
    recall(value);
    out.visitInsn(opcode);

    out.visitTryCatchBlock(call, called, here(), null);
    Object[] all = new Object[locals.length + kept.length];
    System.arraycopy(locals, 0, all, 0, locals.length);
    System.arraycopy(kept, 0, all, locals.length, kept.length);
    frame(all, new Object[] {"java/lang/Throwable"});
    out.visitInsn(POP);
    recall(value);
    out.visitInsn(opcode);
  }

  void keep(Type value) {
    if (value.getSize() > 0) {
      out.visitVarInsn(value.getOpcode(ISTORE), keptSlot);
    }
  }

  void recall(Type value) {
    if (value.getSize() > 0) {
      out.visitVarInsn(value.getOpcode(ILOAD), keptSlot);
    }
  }

  void end(int ownMaxStack) {
    codeBytes = here().getOffset();
    out.visitMaxs(
        Math.min(ownMaxStack + ARGUMENT_SLOTS, ClassRewriter.MAX_SLOTS), threadSlot + ADDED_SLOTS);
  }

  /** The length of the finished method. */
  int codeBytes() {
    return codeBytes;
  }

  /** A new label at the current position. */
  Label here() {
    Label label = new Label();
    out.visitLabel(label);
    return label;
  }

  /** A frame's locals, followed by the three that the probes keep. */
  Object[] withProbeLocals(Object[] own, int count) {
    List<Object> locals = new ArrayList<>();
    for (int i = 0, slot = 0; slot < threadSlot; i++) {
      Object type = i < count ? own[i] : TOP;
      locals.add(type);
      slot += isWide(type) ? 2 : 1;
    }
    locals.add("java/lang/Object");
    locals.add(LONG);
    locals.add(LONG);
    return locals.toArray();
  }

  static boolean isWide(Object frameType) {
    return LONG.equals(frameType) || DOUBLE.equals(frameType);
  }

  private void frame(Object[] locals, Object[] stack) {
    if (withFrames) {
      out.visitFrame(F_NEW, locals.length, locals, stack.length, stack);
    }
  }

  private void pushId() {
    if (id <= Short.MAX_VALUE) {
      out.visitIntInsn(SIPUSH, id);
    } else {
      out.visitLdcInsn(id);
    }
  }

  private static Object frameType(Type type) {
    return switch (type.getSort()) {
      case Type.OBJECT, Type.ARRAY -> type.getInternalName();
      case Type.LONG -> LONG;
      case Type.DOUBLE -> DOUBLE;
      case Type.FLOAT -> FLOAT;
      default -> INTEGER;
    };
  }
}

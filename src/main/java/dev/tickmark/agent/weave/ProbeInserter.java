package dev.tickmark.agent.weave;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.TOP;
import static org.objectweb.asm.Opcodes.UNINITIALIZED_THIS;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;

/**
 * Streams one method through, and wraps its code in probes.
 *
 * <pre>
 *        thread = thread(); mark = mark(thread); token = enter(thread, id)
 *        the original code, each return turned into "goto exit"; on any exception, goto fail
 * exit:  keep the result;    try { exit(...) } catch (any) {}; return the result
 * fail:  keep the exception; try { fail(...) } catch (any) {}; throw the exception
 * </pre>
 *
 * <p>Both endings lie outside every original try block and outside each other's, so exactly one
 * runs. They catch for themselves because on a full stack the very call to the bridge overflows.
 *
 * <p>In a constructor the verifier wants one handler for code where {@code this} is uninitialised,
 * another for code where it is initialised, and allows none on the call that lies between. The
 * superclass tracks locals and stack from the method's own frames, which tells these apart without
 * loading a class. It loses track ({@code locals == null}) only in code without frames, and such
 * code goes to the old verifier, which accepts one handler for all, or to none.
 */
final class ProbeInserter extends AnalyzerAdapter {
  private static final Object[] NONE = {};

  private final ProbeCalls calls;
  private final boolean constructor;
  private final Type result;
  private final Label sharedExit = new Label();
  private final Label fail = new Label();
  private final Label failUninitialized = new Label();
  private final List<Label> exits = new ArrayList<>();
  private final List<Label> handlers = new ArrayList<>();
  private Label rangeStart = new Label();
  private @Nullable Label rangeHandler;

  ProbeInserter(
      String owner,
      int access,
      String name,
      String descriptor,
      MethodVisitor out,
      ProbeCalls calls) {
    super(ASM9, owner, access, name, descriptor, out);
    this.calls = calls;
    this.constructor = name.equals("<init>");
    this.result = Type.getReturnType(descriptor);
  }

  @Override
  public void visitCode() {
    super.visitCode();
    calls.enter();
    coverWith(fittingHandler());
  }

  @Override
  public void visitFrame(int type, int localCount, Object[] local, int stackCount, Object[] stack) {
    Object[] extended = calls.withProbeLocals(local, localCount);
    super.visitFrame(type, extended.length, extended, stackCount, stack);
    coverWith(fittingHandler());
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode < IRETURN || opcode > RETURN) {
      super.visitInsn(opcode);
      return;
    }
    // Paths may only meet with equal stacks. Where the depth is unknown, the exit is not shared.
    Label exit = stack == null ? new Label() : sharedExit;
    if (stack != null && stack.size() > result.getSize()) {
      dropAllButResult();
    }
    if (!exits.contains(exit)) {
      exits.add(exit);
    }
    super.visitJumpInsn(GOTO, exit);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    if (constructor && name.equals("<init>") && stack != null) {
      int receiver = stack.size() - (Type.getArgumentsAndReturnSizes(descriptor) >> 2);
      if (UNINITIALIZED_THIS.equals(stack.get(receiver))) {
        coverWith(null);
      }
    }
    super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    coverWith(fittingHandler());
  }

  @Override
  public void visitVarInsn(int opcode, int slot) {
    if (opcode == RET) {
      mv.visitVarInsn(opcode, slot);
      loseTrack();
      return;
    }
    // Loads cannot throw. Leaving them out spares most constructors their second handler.
    boolean leading = constructor && calls.here().getOffset() == rangeStart.getOffset();
    super.visitVarInsn(opcode, slot);
    if (leading) {
      rangeStart = calls.here();
    }
    coverWith(fittingHandler());
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    if (opcode == JSR) {
      mv.visitJumpInsn(opcode, label);
      loseTrack();
    } else {
      super.visitJumpInsn(opcode, label);
    }
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    coverWith(null);
    for (Label exit : exits) {
      calls.leave(exit, "exit", NONE, result, result.getOpcode(IRETURN));
    }
    for (Label handler : handlers) {
      Object[] self = handler == fail ? NONE : new Object[] {UNINITIALIZED_THIS};
      calls.leave(handler, "fail", self, Type.getType(Throwable.class), ATHROW);
    }
    calls.end(maxStack);
  }

  /** Compilers other than javac may return with more on the stack than the result. */
  private void dropAllButResult() {
    calls.keep(result);
    for (int top = stack.size() - result.getSize() - 1; top >= 0; top--) {
      boolean wide = TOP.equals(stack.get(top)) && top > 0 && ProbeCalls.isWide(stack.get(top - 1));
      mv.visitInsn(wide ? POP2 : POP);
      top -= wide ? 1 : 0;
    }
    calls.recall(result);
  }

  private void loseTrack() {
    locals = null;
    stack = null;
    coverWith(fail);
  }

  /** The handler that the verifier accepts for the next instruction, if there is one. */
  private @Nullable Label fittingHandler() {
    if (!constructor || locals == null) {
      return fail;
    }
    if (UNINITIALIZED_THIS.equals(locals.get(0))) {
      return failUninitialized;
    }
    return locals.contains(UNINITIALIZED_THIS) || stack.contains(UNINITIALIZED_THIS) ? null : fail;
  }

  /** Sends exceptions from here on to {@code handler}. */
  private void coverWith(@Nullable Label handler) {
    if (handler == rangeHandler) {
      return;
    }
    Label boundary = calls.here();
    if (rangeHandler != null && boundary.getOffset() > rangeStart.getOffset()) {
      // The reader has by now passed on all of the method's own handlers, so they come first.
      mv.visitTryCatchBlock(rangeStart, boundary, rangeHandler, null);
      if (!handlers.contains(rangeHandler)) {
        handlers.add(rangeHandler);
      }
    }
    rangeStart = boundary;
    rangeHandler = handler;
  }
}

package dev.tickmark.agent.weave;

import static dev.tickmark.agent.weave.RewritingLoader.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DCONST_1;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.T_INT;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_2;
import static org.objectweb.asm.Opcodes.V1_3;
import static org.objectweb.asm.Opcodes.V1_4;
import static org.objectweb.asm.Opcodes.V1_5;
import static org.objectweb.asm.Opcodes.V1_6;
import static org.objectweb.asm.Opcodes.V25;

import dev.tickmark.agent.weave.CountingProbes.Calls;
import java.lang.reflect.Constructor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

class UnusualBytecodeTest {
  private final RewritingLoader loader = new RewritingLoader(name -> false);

  /** Java 1.2 to 25, and Java 6 both with and without frames. */
  static Stream<Arguments> versions() {
    return Stream.concat(
        IntStream.rangeClosed(V1_2, V1_6).mapToObj(version -> Arguments.of(version, false)),
        IntStream.rangeClosed(V1_6, V25).mapToObj(version -> Arguments.of(version, true)));
  }

  @ParameterizedTest
  @MethodSource("versions")
  void returnsMayLeaveMoreOnTheStack(int version, boolean frames) throws Throwable {
    Class<?> type =
        load(new Assembler("Odd", version, frames).method("untidy", "(I)J", this::untidyReturns));
    assertThat(call(type, "untidy", 0)).isEqualTo(0L);
    assertThat(call(type, "untidy", 1)).isEqualTo(1L);
    assertThat(CountingProbes.take("Odd::untidy(int)")).isEqualTo(new Calls(2, 2, 0));
  }

  @ParameterizedTest
  @MethodSource("versions")
  void aConstructorMayWorkCatchAndBranchBeforeSuper(int version, boolean frames) throws Exception {
    Constructor<?> constructor =
        load(new Assembler("Odd", version, frames).method("<init>", "(I)V", this::lateSuper))
            .getConstructor(int.class);
    constructor.newInstance(0);
    constructor.newInstance(1);
    assertThatThrownBy(() -> constructor.newInstance(-1))
        .hasCauseInstanceOf(NegativeArraySizeException.class);
    assertThat(CountingProbes.take("Odd::<init>(int)")).isEqualTo(new Calls(3, 2, 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {V1_2, V1_5, V1_6})
  void aConstructorMayHaveAHandlerAroundSuper(int version) throws Exception {
    load(new Assembler("Odd", version, false).method("<init>", "()V", this::guardedSuper))
        .getConstructor()
        .newInstance();
    assertThat(CountingProbes.take("Odd::<init>()")).isEqualTo(new Calls(1, 1, 0));
  }

  @ParameterizedTest
  @ValueSource(ints = {V1_2, V1_3, V1_4, V1_5, V1_6})
  void subroutinesMayReturnOrThrow(int version) throws Throwable {
    Class<?> type = load(new Assembler("Odd", version, false).method("old", "(I)I", this::jsr));
    assertThat(call(type, "old", 5)).isEqualTo(5);
    assertThat(call(type, "old", 0)).isEqualTo(-1);
    assertThatThrownBy(() -> call(type, "old", -1)).isInstanceOf(NegativeArraySizeException.class);
    assertThat(CountingProbes.take("Odd::old(int)")).isEqualTo(new Calls(3, 2, 1));
  }

  @ParameterizedTest
  @MethodSource("versions")
  void anExitMayBeTooFarForAShortJump(int version, boolean frames) throws Throwable {
    Class<?> type =
        load(new Assembler("Odd", version, frames).method("far", "(I)V", this::farExit));
    call(type, "far", 0);
    call(type, "far", 1);
    assertThat(CountingProbes.take("Odd::far(int)")).isEqualTo(new Calls(2, 2, 0));
  }

  @Test
  void aMethodThatWouldGrowTooLargeCostsTheOthersNothing() throws Throwable {
    Class<?> type =
        load(
            new Assembler("Odd", V17, true)
                .idle("full", 65_530)
                .idle("hot", 7_990)
                .idle("fits", 1));
    call(type, "full");
    call(type, "fits");
    assertThat(loader.failures).containsOnlyKeys("full()V", "hot()V");
    assertThat(loader.failures.get("hot()V")).contains("JIT");
    assertThat(CountingProbes.take("Odd::full()")).isEqualTo(new Calls(0, 0, 0));
    assertThat(CountingProbes.take("Odd::fits()")).isEqualTo(new Calls(1, 1, 0));
  }

  /** Runs a class that is newer than this JVM as the newest that the JVM knows. */
  private Class<?> load(Assembler assembler) {
    byte[] original = assembler.bytes();
    byte[] rewritten = loader.rewrite(new ClassReader(original));
    assertThat(rewritten[7]).as("major version").isEqualTo(original[7]);
    rewritten[7] = (byte) Math.min(rewritten[7], V17 - 17 + Runtime.version().feature());
    return loader.define(rewritten);
  }

  private void untidyReturns(MethodVisitor code) {
    Label zero = new Label();
    code.visitVarInsn(ILOAD, 0);
    code.visitJumpInsn(IFEQ, zero);
    instructions(code, ICONST_5, DCONST_1, ACONST_NULL, LCONST_1, LRETURN);
    code.visitLabel(zero);
    instructions(code, FCONST_0, LCONST_0, LRETURN);
  }

  /** {@code int[] a = new int[n]; try { n = 1 / n; } catch (any) { super(); return; } super();} */
  private void lateSuper(MethodVisitor code) {
    Label start = new Label();
    Label end = new Label();
    Label caught = new Label();
    code.visitTryCatchBlock(start, end, caught, null);
    allocate(code, 1);
    code.visitLabel(start);
    code.visitInsn(ICONST_1);
    code.visitVarInsn(ILOAD, 1);
    instructions(code, IDIV, POP);
    code.visitLabel(end);
    callSuper(code);
    code.visitInsn(RETURN);
    code.visitLabel(caught);
    code.visitInsn(POP);
    // Moves the uninitialised object out of its usual slot.
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ASTORE, 1);
    code.visitInsn(ICONST_0);
    code.visitVarInsn(ISTORE, 0);
    code.visitVarInsn(ALOAD, 1);
    code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    code.visitInsn(RETURN);
  }

  private void guardedSuper(MethodVisitor code) {
    Label start = new Label();
    Label caught = new Label();
    code.visitTryCatchBlock(start, caught, caught, null);
    code.visitLabel(start);
    callSuper(code);
    code.visitInsn(RETURN);
    code.visitLabel(caught);
    code.visitInsn(ATHROW);
  }

  /** {@code try { return n; } finally { if (n == 0) return -1; int[] a = new int[n]; }} */
  private void jsr(MethodVisitor code) {
    Label subroutine = new Label();
    Label nonZero = new Label();
    code.visitJumpInsn(JSR, subroutine);
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(IRETURN);
    code.visitLabel(subroutine);
    code.visitVarInsn(ASTORE, 1);
    code.visitVarInsn(ILOAD, 0);
    code.visitJumpInsn(IFNE, nonZero);
    instructions(code, ICONST_M1, IRETURN);
    code.visitLabel(nonZero);
    allocate(code, 0);
    code.visitVarInsn(RET, 1);
  }

  private void farExit(MethodVisitor code) {
    Label rest = new Label();
    code.visitVarInsn(ILOAD, 0);
    code.visitJumpInsn(IFNE, rest);
    code.visitInsn(RETURN);
    code.visitLabel(rest);
    instructions(code, IntStream.generate(() -> NOP).limit(40_000).toArray());
    code.visitInsn(RETURN);
  }

  private static void allocate(MethodVisitor code, int sizeSlot) {
    code.visitVarInsn(ILOAD, sizeSlot);
    code.visitIntInsn(NEWARRAY, T_INT);
    code.visitInsn(POP);
  }

  private static void callSuper(MethodVisitor code) {
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
  }

  private static void instructions(MethodVisitor code, int... opcodes) {
    IntStream.of(opcodes).forEach(code::visitInsn);
  }
}

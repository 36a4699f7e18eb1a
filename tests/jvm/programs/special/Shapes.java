import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Writes classes that javac never would, each with {@code static Object run(int)}. */
public final class Shapes {
  static final String OBJECT = "java/lang/Object";
  static final String LONG = "java/util/concurrent/atomic/AtomicLong";
  static String folder;

  static void construct(MethodVisitor m) {
    m.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
  }

  static void push(MethodVisitor m) {
    m.visitTypeInsn(NEW, OBJECT);
    m.visitInsn(DUP);
    construct(m);
  }

  static void drop(MethodVisitor m, int objects) {
    for (int i = 0; i < objects; i++) {
      push(m);
      m.visitInsn(POP);
    }
  }

  static Label ifZero(MethodVisitor m) {
    Label target = new Label();
    m.visitVarInsn(ILOAD, 0);
    m.visitJumpInsn(IFEQ, target);
    return target;
  }

  static void inLocals(MethodVisitor m) {
    drop(m, 1);
    m.visitTypeInsn(NEW, OBJECT);
    m.visitVarInsn(ASTORE, 1);
    Label join = ifZero(m);
    drop(m, 1);
    m.visitLabel(join);
    m.visitVarInsn(ALOAD, 1);
    construct(m);
    m.visitVarInsn(ALOAD, 1);
  }

  static void withoutDup(MethodVisitor m) {
    m.visitTypeInsn(NEW, LONG);
    m.visitInsn(LCONST_1);
    m.visitMethodInsn(INVOKESPECIAL, LONG, "<init>", "(J)V", false);
    m.visitInsn(ACONST_NULL);
  }

  /** A `new` at offset 0 heads a loop, and has a constructor call on each of two paths. */
  static void atBranchTarget(MethodVisitor m) {
    Label head = new Label();
    m.visitLabel(head);
    m.visitTypeInsn(NEW, OBJECT);
    m.visitInsn(DUP);
    Label last = ifZero(m);
    construct(m);
    m.visitInsn(POP);
    m.visitIincInsn(0, -1);
    m.visitJumpInsn(GOTO, head);
    m.visitLabel(last);
    construct(m);
  }

  static void leftOnStack(MethodVisitor m) {
    m.visitInsn(DCONST_1);
    m.visitTypeInsn(NEW, OBJECT);
    push(m);
  }

  /** A jump of almost 32 KB over live values, then a switch whose padding moves. */
  static void longJump(MethodVisitor m) {
    push(m);
    Label far = ifZero(m);
    drop(m, 4000);
    m.visitLabel(far);
    Label one = new Label();
    Label other = new Label();
    m.visitVarInsn(ILOAD, 0);
    m.visitTableSwitchInsn(1, 1, other, one);
    m.visitLabel(one);
    drop(m, 1);
    m.visitLabel(other);
  }

  static void subroutine(MethodVisitor m) {
    Label body = new Label();
    Label end = new Label();
    m.visitJumpInsn(JSR, body);
    m.visitJumpInsn(JSR, body);
    m.visitJumpInsn(GOTO, end);
    m.visitLabel(body);
    m.visitVarInsn(ASTORE, 1);
    drop(m, 1);
    m.visitVarInsn(RET, 1);
    m.visitLabel(end);
    push(m);
  }

  static void reusedSlot(MethodVisitor m) {
    m.visitInsn(LCONST_1);
    m.visitVarInsn(LSTORE, 0);
    withoutDup(m);
    m.visitVarInsn(LLOAD, 0);
    m.visitInsn(POP2);
  }

  static void write(String name, int version, int constants, Consumer<MethodVisitor> body)
      throws IOException {
    boolean framed = (version & 0xFFFF) > V1_6;
    ClassWriter out =
        new ClassWriter(framed ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS);
    out.visit(version, ACC_PUBLIC, name, null, OBJECT, null);
    MethodVisitor m =
        out.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "(I)Ljava/lang/Object;", null, null);
    body.accept(m);
    m.visitInsn(ARETURN);
    m.visitMaxs(0, 0);
    for (int last = 0; last < constants;) last = out.newUTF8("c" + last);
    Files.write(Paths.get(folder, name + ".class"), out.toByteArray());
  }

  static Consumer<MethodVisitor> many(int objects) {
    return m -> {
      drop(m, objects - 1);
      push(m);
    };
  }

  public static void main(String[] args) throws IOException {
    folder = args[0];
    write("InLocals", V1_8, 0, Shapes::inLocals);
    write("WithoutFrames", V1_6, 0, Shapes::inLocals);
    write("WithoutDup", V1_8, 0, Shapes::withoutDup);
    write("AtBranchTarget", V1_8, 0, Shapes::atBranchTarget);
    write("LeftOnStack", V1_8, 0, Shapes::leftOnStack);
    write("LongJump", V1_8, 0, Shapes::longJump);
    write("OldLongJump", V1_1, 0, Shapes::longJump);
    write("Subroutine", V1_1, 0, Shapes::subroutine);
    write("ReusedSlot", V1_8, 0, Shapes::reusedSlot);
    write("Compilable", V1_8, 0, many(900));
    write("Huge", V1_8, 0, many(8000));
    write("FullPool", V1_8, 65531, many(1));
    write("Future", 200, 0, many(1));
    write("FarFuture", 201, 0, many(1));
    write("Unverifiable", V1_8, 0, m -> m.visitTypeInsn(NEW, OBJECT));
  }
}

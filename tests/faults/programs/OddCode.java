import static org.objectweb.asm.Opcodes.*;

import java.util.Random;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * {@code OddCode SEED CLASSES} writes valid classes that no compiler would, and runs them. Each
 * allocation has a line of its own and counts itself, and the counts are printed.
 */
public final class OddCode {
  private static final String OBJECT = "java/lang/Object";
  private static final String ITERATOR = "java/util/Iterator";
  private static final int[] MADE = new int[1 << 16];
  private static final Random CHOICES = new Random(1);
  private static long trace;
  private static int lines;

  /** Its constructor sometimes throws, and then the object does not count. */
  public static final class Thing {
    public Thing(long wide, Object other) {
      if (choose(5) == 0)
        throw new IllegalStateException();
      trace += wide + (other == null ? 0 : 1);
    }
  }

  public static int choose(int bound) {
    return CHOICES.nextInt(bound);
  }

  public static void made(int line, int objects) {
    MADE[line] += objects;
    trace = trace * 31 + line;
  }

  public static Iterable<String> items() {
    return java.util.Collections.nCopies(choose(3), "");
  }

  private final Random random;
  private final MethodVisitor code;
  private final boolean old;
  private int nextLocal;
  private boolean padded;

  private OddCode(Random random, MethodVisitor code, boolean old) {
    this.random = random;
    this.code = code;
    this.old = old;
    nextLocal = random.nextBoolean() ? 0 : 250;
  }

  private void call(String name, String descriptor) {
    code.visitMethodInsn(INVOKESTATIC, "OddCode", name, descriptor, false);
  }

  private void pushChoice(int bound) {
    code.visitLdcInsn(bound);
    call("choose", "(I)I");
  }

  private int newLine() {
    Label here = new Label();
    code.visitLabel(here);
    code.visitLineNumber(++lines, here);
    return lines;
  }

  private void count(int line, int objects) {
    code.visitLdcInsn(line);
    code.visitLdcInsn(objects);
    call("made", "(II)V");
  }

  private void construct() {
    code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
  }

  /** Pushes one object. There may be others on the stack, constructed or not. */
  private void expression(int depth) {
    int kind = random.nextInt(depth == 0 ? 4 : 7);
    int line = newLine();
    if (kind < 2) {
      code.visitInsn(ICONST_2);
      if (kind == 0) {
        code.visitIntInsn(NEWARRAY, T_BOOLEAN + random.nextInt(8));
      } else {
        code.visitInsn(ICONST_3);
        code.visitMultiANewArrayInsn("[[[I", 2);
      }
      count(line, kind == 0 ? 1 : 3);
      code.visitTypeInsn(CHECKCAST, OBJECT);
      return;
    }
    code.visitTypeInsn(NEW, kind == 4 ? "OddCode$Thing" : OBJECT);
    if (kind == 2) {
      construct();
      code.visitInsn(ACONST_NULL);
    } else if (kind == 3) {
      code.visitInsn(DUP);
      code.visitInsn(DUP_X1);
      construct();
      code.visitInsn(POP);
    } else if (kind == 4) {
      code.visitInsn(DUP);
      code.visitLdcInsn(random.nextLong());
      expression(depth - 1);
      code.visitMethodInsn(
          INVOKESPECIAL, "OddCode$Thing", "<init>", "(JLjava/lang/Object;)V", false);
    } else if (kind == 5) {
      int local = nextLocal++;
      code.visitVarInsn(ASTORE, local);
      expression(depth - 1);
      code.visitVarInsn(ALOAD, local);
      construct();
    } else {
      code.visitInsn(DUP);
      either(this::construct, () -> {
        expression(depth - 1);
        code.visitInsn(SWAP);
        construct();
        code.visitInsn(POP);
      });
    }
    count(line, 1);
  }

  private void either(Runnable first, Runnable second) {
    Label other = new Label();
    Label end = new Label();
    pushChoice(2);
    code.visitJumpInsn(IFEQ, other);
    first.run();
    code.visitJumpInsn(GOTO, end);
    code.visitLabel(other);
    second.run();
    code.visitLabel(end);
  }

  private void statement(int depth) {
    Label a = new Label();
    Label b = new Label();
    Label c = new Label();
    Label end = new Label();
    int local = nextLocal++;
    switch (depth == 0 ? 0 : random.nextInt(old ? 8 : 7)) {
      case 1:
        either(() -> statement(depth - 1), () -> statement(depth - 1));
        break;
      case 2: // A loop, sometimes just short of the reach of a jump until it is woven.
        code.visitLabel(a);
        statement(0);
        int nops = !padded && random.nextInt(4) == 0 ? 32_600 + random.nextInt(150) : 0;
        padded |= nops > 0;
        while (nops-- > 0) code.visitInsn(NOP);
        statement(0);
        pushChoice(3);
        code.visitJumpInsn(IFEQ, a);
        break;
      case 3:
        pushChoice(3);
        if (random.nextBoolean()) {
          code.visitTableSwitchInsn(0, 1, end, a, b);
        } else {
          code.visitLookupSwitchInsn(end, new int[] {0, 2}, new Label[] {b, a});
        }
        code.visitLabel(a);
        statement(depth - 1);
        code.visitLabel(b);
        statement(depth - 1);
        break;
      case 4: // A handler that stands before the code that it covers.
        code.visitJumpInsn(GOTO, a);
        code.visitLabel(c);
        code.visitInsn(POP);
        statement(depth - 1);
        code.visitJumpInsn(GOTO, end);
        code.visitLabel(a);
        statement(depth - 1);
        code.visitLabel(b);
        code.visitTryCatchBlock(a, b, c, null);
        break;
      case 5: // Guarded calls, with the iterator kept on the stack.
        call("items", "()Ljava/lang/Iterable;");
        code.visitMethodInsn(
            INVOKEINTERFACE, "java/lang/Iterable", "iterator", "()Ljava/util/Iterator;", true);
        code.visitLabel(a);
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKEINTERFACE, ITERATOR, "hasNext", "()Z", true);
        code.visitJumpInsn(IFEQ, b);
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKEINTERFACE, ITERATOR, "next", "()Ljava/lang/Object;", true);
        expression(depth - 1);
        code.visitInsn(POP2);
        code.visitJumpInsn(GOTO, a);
        code.visitLabel(b);
        code.visitInsn(POP);
        break;
      case 6:
        statement(depth - 1);
        statement(depth - 1);
        break;
      case 7:
        code.visitJumpInsn(JSR, a);
        code.visitJumpInsn(JSR, a);
        code.visitJumpInsn(GOTO, end);
        code.visitLabel(a);
        code.visitVarInsn(ASTORE, local);
        statement(0);
        code.visitVarInsn(RET, local);
        break;
      default:
        expression(2);
        code.visitInsn(POP);
        break;
    }
    code.visitLabel(end);
  }

  private static byte[] write(String name, Random random) {
    boolean old = random.nextInt(3) == 0;
    ClassWriter writer =
        new ClassWriter(old ? ClassWriter.COMPUTE_MAXS : ClassWriter.COMPUTE_FRAMES);
    writer.visit(old ? V1_4 : V1_8, ACC_PUBLIC, name, null, OBJECT, null);
    MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()V", null, null);
    OddCode odd = new OddCode(random, code, old);
    for (int i = 0; i < 3; i++) odd.statement(3);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  private static final class Loader extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    Random random = new Random(Long.parseLong(args[0]));
    Loader loader = new Loader();
    for (int i = Integer.parseInt(args[1]); i > 0; i--) {
      Class<?> type = loader.define(write("odd/C" + i, random));
      for (int round = 0; round < 10; round++) {
        try {
          type.getMethod("run").invoke(null);
        } catch (java.lang.reflect.InvocationTargetException thrown) {
          if (!(thrown.getCause() instanceof IllegalStateException))
            throw thrown;
          trace += thrown.getCause().getStackTrace()[1].getLineNumber();
        }
      }
    }
    for (int line = 1; line <= lines; line++) {
      if (MADE[line] > 0)
        System.out.println(line + " " + MADE[line]);
    }
    System.out.println("trace " + trace);
  }
}

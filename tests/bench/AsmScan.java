import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The yardstick for {@code weft sites}: prints each allocation instruction of some jars, with ASM.
 *
 * <p>Usage: {@code AsmScan JAR...}
 */
public final class AsmScan extends ClassVisitor {
  private static final String[] PRIMITIVES = {
      "boolean", "char", "float", "double", "byte", "short", "int", "long"};

  private final PrintWriter out;
  private String className;

  private AsmScan(PrintWriter out) {
    super(Opcodes.ASM9);
    this.out = out;
  }

  public static void main(String[] jars) throws IOException {
    PrintWriter out = new PrintWriter(
        new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), 1 << 16));
    AsmScan scan = new AsmScan(out);
    for (String jar : jars) {
      try (ZipFile zip = new ZipFile(jar)) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          if (entry.getName().endsWith(".class")) {
            try (InputStream in = zip.getInputStream(entry)) {
              new ClassReader(in).accept(scan, ClassReader.SKIP_FRAMES);
            }
          }
        }
      }
    }
    out.flush();
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    className = name;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    return new MethodVisitor(Opcodes.ASM9) {
      private int line;

      @Override
      public void visitLineNumber(int number, Label start) {
        line = number;
      }

      @Override
      public void visitTypeInsn(int opcode, String type) {
        if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
          print(opcode == Opcodes.NEW ? "new" : "array", type);
        }
      }

      @Override
      public void visitIntInsn(int opcode, int operand) {
        if (opcode == Opcodes.NEWARRAY) {
          print("array", PRIMITIVES[operand - Opcodes.T_BOOLEAN]);
        }
      }

      @Override
      public void visitMultiANewArrayInsn(String type, int dimensions) {
        print("multi-array", type);
      }

      private void print(String kind, String type) {
        out.println(className + ':' + line + ' ' + method + ' ' + kind + ' ' + type);
      }
    };
  }
}

package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * {@code WideJar JAR SITES} writes the classes that {@link Wide} runs. Each is like this:
 *
 * <pre>
 * public class Part0 implements Consumer&lt;Object[]&gt; {
 *   public void accept(Object[] out) { make0(out); make1(out); ... }
 *   static void make0(Object[] out) { out[0] = new Part0(); out[1] = new ArrayList(); ... }
 * }
 * </pre>
 */
public final class WideJar {
  static final int SITES_PER_CLASS = 50;

  private static final int SITES_PER_METHOD = 10;
  private static final String MAKE = "([Ljava/lang/Object;)V";

  private WideJar() {}

  private static void end(MethodVisitor method) {
    method.visitInsn(Opcodes.RETURN);
    method.visitMaxs(0, 0);
    method.visitEnd();
  }

  private static void construct(MethodVisitor method, String type) {
    method.visitTypeInsn(Opcodes.NEW, type);
    method.visitInsn(Opcodes.DUP);
    method.visitMethodInsn(Opcodes.INVOKESPECIAL, type, "<init>", "()V", false);
  }

  private static void addSite(MethodVisitor method, String owner, int site) {
    Label line = new Label();
    method.visitLabel(line);
    method.visitLineNumber(site + 1, line);
    method.visitVarInsn(Opcodes.ALOAD, 0);
    method.visitIntInsn(Opcodes.BIPUSH, site);
    if (site % 4 == 3) {
      method.visitInsn(Opcodes.ICONST_4);
      method.visitIntInsn(Opcodes.NEWARRAY, Opcodes.T_INT);
    } else {
      construct(method, site % 4 == 1 ? "java/util/ArrayList" : owner);
    }
    method.visitInsn(Opcodes.AASTORE);
  }

  private static byte[] part(String name) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC | Opcodes.ACC_SUPER, name, null,
        "java/lang/Object", new String[] {"java/util/function/Consumer"});
    writer.visitSource(name.substring(name.indexOf('/') + 1) + ".java", null);
    writer.visitField(0, "value", "J", null, null).visitEnd();

    MethodVisitor constructor = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    end(constructor);

    MethodVisitor accept =
        writer.visitMethod(Opcodes.ACC_PUBLIC, "accept", "(Ljava/lang/Object;)V", null, null);
    for (int i = 0; i < SITES_PER_CLASS / SITES_PER_METHOD; i++) {
      MethodVisitor make = writer.visitMethod(Opcodes.ACC_STATIC, "make" + i, MAKE, null, null);
      for (int j = 0; j < SITES_PER_METHOD; j++) addSite(make, name, i * SITES_PER_METHOD + j);
      end(make);
      accept.visitVarInsn(Opcodes.ALOAD, 1);
      accept.visitTypeInsn(Opcodes.CHECKCAST, "[Ljava/lang/Object;");
      accept.visitMethodInsn(Opcodes.INVOKESTATIC, name, "make" + i, MAKE, false);
    }
    end(accept);
    return writer.toByteArray();
  }

  public static void main(String[] args) throws IOException {
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(Paths.get(args[0])))) {
      for (int i = 0; i < Integer.parseInt(args[1]) / SITES_PER_CLASS; i++) {
        String name = "wide/Part" + i;
        jar.putNextEntry(new ZipEntry(name + ".class"));
        jar.write(part(name));
      }
    }
  }
}

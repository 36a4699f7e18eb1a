import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** A second agent. It rewrites {@code Basics} at its load, and retransforms it before it runs. */
public final class Rewriter implements ClassFileTransformer {
  static int rewritten;

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
    if (!"Basics".equals(name))
      return null;
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    new ClassReader(bytes).accept(out, ClassReader.SKIP_FRAMES);
    rewritten++;
    return out.toByteArray();
  }

  public static void premain(String options, Instrumentation instrumentation) throws Exception {
    instrumentation.addTransformer(new Rewriter(), true);
    instrumentation.retransformClasses(Class.forName("Basics"));
    System.out.println("rewritten " + rewritten);
  }
}

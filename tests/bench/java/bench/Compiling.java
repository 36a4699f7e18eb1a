package bench;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ClassFile;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.Compiler;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.batch.CompilationUnit;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileConstants;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;

/** Compiles generic, lambda-heavy classes in memory with the Eclipse compiler. */
final class Compiling implements Workloads.Round, INameEnvironment {
  private static final String SOURCE =
      "import java.util.*; import java.util.function.*; import java.util.stream.*;\n"
      + "public class Shop%1$d<T extends Comparable<T>> implements Iterable<T> {\n"
      + "  enum Size { SMALL, LARGE }\n"
      + "  private final Map<String, List<T>> shelves = new TreeMap<>();\n"
      + "  Shop%2$d<T> neighbour;\n"
      + "  public Iterator<T> iterator() {\n"
      + "    return shelves.values().stream().flatMap(List::stream).sorted().iterator(); }\n"
      + "  void stock(String name, T item) {\n"
      + "    shelves.computeIfAbsent(name, key -> new ArrayList<>()).add(item); }\n"
      + "  <K> Map<K, Long> count(Function<? super T, K> by) {\n"
      + "    return StreamSupport.stream(neighbour.spliterator(), false)\n"
      + "        .collect(Collectors.groupingBy(by, Collectors.counting())); }\n"
      + "  String describe(Size size) throws Exception {\n"
      + "    try (Scanner in = new Scanner(size.name())) {\n"
      + "      int total = 0;\n"
      + "      for (T item : this) total += item.hashCode() * %1$d;\n"
      + "      switch (in.next()) { case \"SMALL\": return \"few \" + total;\n"
      + "        default: return new Object() { String text() { return \"many\" + size; } }.text();\n"
      + "    } } } }\n";

  private final CompilationUnit[] units;
  private final Map<String, byte[]> jdkClasses = new HashMap<>();
  private long checksum;

  Compiling(int classes) {
    units = new CompilationUnit[classes];
    for (int i = 0; i < classes; i++) {
      char[] source = String.format(SOURCE, i, i / 2).toCharArray();
      units[i] = new CompilationUnit(source, "Shop" + i + ".java", "UTF-8");
    }
  }

  @Override
  public long run() {
    CompilerOptions options = new CompilerOptions();
    options.sourceLevel = options.originalSourceLevel = ClassFileConstants.JDK1_8;
    options.complianceLevel = options.originalComplianceLevel = ClassFileConstants.JDK1_8;
    options.targetJDK = ClassFileConstants.JDK1_8;
    checksum = 0;
    new Compiler(this, DefaultErrorHandlingPolicies.exitAfterAllProblems(), options, this::accept,
        new DefaultProblemFactory())
        .compile(units.clone());
    return checksum;
  }

  private void accept(CompilationResult result) {
    if (result.hasErrors())
      throw new IllegalStateException(Arrays.toString(result.getErrors()));
    for (ClassFile file : result.getClassFiles()) checksum += file.getBytes().length;
  }

  @Override
  public NameEnvironmentAnswer findType(char[][] name) {
    String path = new String(CharOperation.concatWith(name, '/')) + ".class";
    byte[] bytes = jdkClasses.computeIfAbsent(path, Compiling::read);
    try {
      return bytes.length == 0
          ? null
          : new NameEnvironmentAnswer(new ClassFileReader(bytes, path.toCharArray()), null);
    } catch (ClassFormatException e) {
      throw new IllegalStateException(path, e);
    }
  }

  @Override
  public NameEnvironmentAnswer findType(char[] name, char[][] packageName) {
    return findType(CharOperation.arrayConcat(packageName, name));
  }

  @Override
  public boolean isPackage(char[][] parent, char[] name) {
    return Character.isLowerCase(name[0])
        && (parent != null && parent.length > 0 || "java".equals(new String(name)));
  }

  @Override
  public void cleanup() {}

  private static byte[] read(String path) {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(path)) {
      java.io.ByteArrayOutputStream bytes = new java.io.ByteArrayOutputStream();
      for (int next; in != null && (next = in.read()) >= 0;) bytes.write(next);
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
  }
}

package bench;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;

/** Compiles generic, lambda-heavy classes with the Eclipse compiler. It writes to {@code shops}. */
final class Compiling implements Workloads.Round {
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

  private final Path folder;

  Compiling(int classes) throws IOException {
    // The compiler would otherwise use a second core, which Weft's own thread shares.
    System.setProperty("jdt.compiler.useSingleThread", "true");
    folder = Files.createDirectories(Paths.get("shops", Integer.toString(classes)));
    for (int i = 0; i < classes; i++) {
      byte[] source = String.format(SOURCE, i, i / 2).getBytes(StandardCharsets.UTF_8);
      Files.write(folder.resolve("Shop" + i + ".java"), source);
    }
  }

  @Override
  public long run() throws IOException {
    Path classes = Files.createDirectories(folder.resolve("classes"));
    StringWriter report = new StringWriter();
    PrintWriter out = new PrintWriter(report);
    String[] arguments = {
        "-8", "-proc:none", "-cp", classes.toString(), "-d", classes.toString(), folder.toString()};
    if (!BatchCompiler.compile(arguments, out, out, null))
      throw new IllegalStateException(report.toString());
    long checksum = 0;
    for (File file : classes.toFile().listFiles()) {
      checksum += Arrays.hashCode(Files.readAllBytes(file.toPath()));
      Files.delete(file.toPath());
    }
    return checksum;
  }
}

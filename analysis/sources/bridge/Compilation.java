package weft.sources;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One run of javac that writes no file and runs no processor or plug-in. */
final class Compilation {
  // The last two, for JDK 8 and for later ones, keep javac resolving names after an error.
  private static final List<String> OPTIONS = Arrays.asList("-proc:none", "-g", "-nowarn",
      "-Xmaxerrs", "1000000", "-XDshouldStopPolicyIfError=FLOW", "-XDshould-stop.ifError=FLOW");

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final Map<URI, Source> sources = new LinkedHashMap<>();
  private final List<ByteArrayOutputStream> classes = new ArrayList<>();
  private final JavaFileManager files;
  private BiConsumer<Source, String> onError;
  private JavacTask task;
  private boolean clean = true;

  Compilation(List<Source> all, List<File> classpath) throws IOException {
    all.forEach(source -> sources.put(source.toUri(), source));
    StandardJavaFileManager standard = compiler.getStandardFileManager(this::report, null, null);
    standard.setLocation(StandardLocation.CLASS_PATH, classpath);
    standard.setLocation(StandardLocation.SOURCE_PATH, Collections.emptyList());
    standard.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, Collections.emptyList());
    files = new InMemory(standard);
  }

  /** Fills in every source's classes, errors and failure. */
  void scan() throws IOException {
    List<CompilationUnitTree> units = parse();
    while (sources.values().removeIf(source -> !source.failure.isEmpty())) {
      units = parse();
    }
    if (sources.isEmpty()) {
      return;
    }
    onError = (source, message) -> source.errors.add(message);
    try {
      task.analyze();
    } catch (RuntimeException | AssertionError e) {
      // Recovery from missing classes can crash javac. The trees are still there to be read.
      crashed(e);
    }
    for (CompilationUnitTree unit : units) {
      Source source = sources.get(unit.getSourceFile().toUri());
      try {
        ClassScanner.scanUnit(new Unit(task, unit, source));
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        source.classes.clear();
        source.failure = "1: the compiler's view of it could not be read (" + e + ")";
      }
    }
  }

  /** The class files, or none if there was any error. */
  List<byte[]> generate() throws IOException {
    if (clean && !sources.isEmpty()) {
      try {
        task.generate();
      } catch (RuntimeException | AssertionError e) {
        crashed(e);
      }
    }
    List<byte[]> result = new ArrayList<>();
    if (clean) {
      classes.forEach(bytes -> result.add(bytes.toByteArray()));
    }
    return result;
  }

  private List<CompilationUnitTree> parse() throws IOException {
    List<CompilationUnitTree> units = new ArrayList<>();
    clean = true;
    onError = (source, message) -> {
      if (source.failure.isEmpty()) {
        source.failure = message;
      }
    };
    if (!sources.isEmpty()) {
      task = (JavacTask) compiler.getTask(
          new StringWriter(), files, this::report, OPTIONS, null, sources.values());
      task.parse().forEach(units::add);
    }
    return units;
  }

  private void crashed(Throwable cause) {
    clean = false;
    anySource().errors.add(0, "1: javac stopped early (" + cause + ")");
  }

  private Source anySource() {
    return sources.values().iterator().next();
  }

  private void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() != Diagnostic.Kind.ERROR) {
      return;
    }
    clean = false;
    String message = Math.max(1, diagnostic.getLineNumber()) + ": "
        + diagnostic.getMessage(Locale.ROOT).replaceAll("\\s*\\n\\s*", "; ").replaceAll(" +", " ");
    JavaFileObject file = diagnostic.getSource();
    if (file != null && sources.containsKey(file.toUri())) {
      onError.accept(sources.get(file.toUri()), message);
    } else {
      anySource().errors.add(message);
    }
  }

  private final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
    InMemory(JavaFileManager standard) {
      super(standard);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      classes.add(bytes);
      return new SimpleJavaFileObject(URI.create("class:/" + classes.size()), kind) {
        @Override
        public OutputStream openOutputStream() {
          return bytes;
        }
      };
    }
  }
}

package weft.mubench;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * MUBench's entry point. It unpacks the analyser and hands it the classes, as main.cc describes.
 */
public final class Runner {
  private static final List<String> KEYS =
      Arrays.asList("detector_mode", "training_src_path", "training_classpath", "target_src_path",
          "target_classpath", "dep_classpath", "target", "run_info");
  private static final int LARGEST_CLASS = 64 << 20;

  private final DataOutputStream out;

  private Runner(DataOutputStream out) {
    this.out = out;
  }

  public static void main(String[] args) throws InterruptedException {
    try {
      System.exit(run(parse(args)));
    } catch (IOException | IllegalArgumentException error) {
      System.err.println("weft: " + error.getMessage());
      System.exit(2);
    }
  }

  private static Map<String, String> parse(String[] args) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < args.length; i += 2) {
      if (!KEYS.contains(args[i]))
        throw new IllegalArgumentException("unknown key " + args[i] + "; the keys are " + KEYS);
      if (i + 1 == args.length)
        throw new IllegalArgumentException(args[i] + " has no value");
      values.put(args[i], args[i + 1]);
    }
    for (String key : Arrays.asList("target_classpath", "target", "run_info")) {
      if (!values.containsKey(key))
        throw new IllegalArgumentException("the key " + key + " is missing");
    }
    return values;
  }

  private static int run(Map<String, String> values) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("weft-");
    Path analyser = folder.resolve("analyser");
    Path classes = folder.resolve("classes");
    try {
      try (InputStream in = Runner.class.getResourceAsStream("/analyser")) {
        Files.copy(in, analyser);
      }
      if (!analyser.toFile().setExecutable(true))
        throw new IOException(analyser + " cannot be made executable");
      try (DataOutputStream out =
               new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(classes)))) {
        new Runner(out).add(values.get("target_classpath"), true);
        new Runner(out).add(values.getOrDefault("dep_classpath", ""), false);
      }
      String keep = System.getProperty("weft.keep");
      if (keep != null) {
        for (Path file : Arrays.asList(analyser, classes))
          Files.copy(file, Paths.get(keep).resolve(file.getFileName()));
      }
      return new ProcessBuilder(analyser.toString(), values.get("target"), values.get("run_info"),
          System.getProperty("weft.specs", "jdk:jdk-strict:crypto"))
          .inheritIO()
          .redirectInput(classes.toFile())
          .start()
          .waitFor();
    } finally {
      for (Path file : Arrays.asList(analyser, classes, folder)) Files.deleteIfExists(file);
    }
  }

  private void add(String classpath, boolean target) throws IOException {
    for (String entry : classpath.split(File.pathSeparator)) {
      if (entry.isEmpty())
        continue;
      try {
        addEntry(Paths.get(entry), target);
      } catch (IOException error) {
        if (target)
          throw new IOException(
              "target_classpath: " + entry + " cannot be read (" + error + ")", error);
        System.err.println("weft: skipped the dependency " + entry + " (" + error + ")");
      }
    }
  }

  private void addEntry(Path entry, boolean target) throws IOException {
    if (Files.isDirectory(entry) || entry.toString().endsWith(".class")) {
      try (Stream<Path> files = Files.walk(entry, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : (Iterable<Path>) files.sorted()::iterator) {
          if (!file.toString().endsWith(".class") || !Files.isRegularFile(file))
            continue;
          try (InputStream in = Files.newInputStream(file)) {
            addClass(file.toString(), in, target);
          }
        }
      }
      return;
    }
    try (ZipFile jar = new ZipFile(entry.toFile())) {
      for (ZipEntry file : Collections.list(jar.entries())) {
        if (!file.getName().endsWith(".class"))
          continue;
        try (InputStream in = jar.getInputStream(file)) {
          addClass(entry + "!/" + file.getName(), in, target);
        }
      }
    }
  }

  private void addClass(String origin, InputStream in, boolean target) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] piece = new byte[8192];
    for (int size; (size = in.read(piece)) >= 0;) {
      bytes.write(piece, 0, size);
      if (bytes.size() > LARGEST_CLASS)
        throw new IOException(origin + " is larger than the limit of 64 MiB");
    }
    out.writeBoolean(target);
    out.writeUTF(origin);
    out.writeInt(bytes.size());
    bytes.writeTo(out);
  }
}

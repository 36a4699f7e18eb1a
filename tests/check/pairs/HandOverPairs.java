import java.io.*;
import java.net.*;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import java.util.zip.*;

/** Who must close a resource that has gone into a wrapper, collection or lambda. */
public class HandOverPairs {
  // Wrappers.

  static final class Shielded extends FilterInputStream {
    Shielded(InputStream in) {
      super(in);
    }

    @Override
    public void close() {}
  }

  static final class Counting extends FilterInputStream {
    long count;

    Counting(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      count++;
      return super.read();
    }
  }

  static int badOwnFilter(File file) throws IOException {
    try (InputStream in = new Shielded(new FileInputStream(file))) { // missed: unclosed
      return in.read();
    }
  }

  static int okOwnFilter(File file) throws IOException {
    try (InputStream in = new Counting(new FileInputStream(file))) {
      return in.read();
    }
  }

  static byte[] badZipEntry(File file, String name) throws IOException {
    ZipFile zip = new ZipFile(file); // static: unclosed
    try (InputStream in = zip.getInputStream(zip.getEntry(name))) {
      return in.readAllBytes();
    }
  }

  static byte[] okZipEntry(File file, String name) throws IOException {
    try (ZipFile zip = new ZipFile(file)) {
      return zip.getInputStream(zip.getEntry(name)).readAllBytes();
    }
  }

  static long badLinesOfReader(Path path) throws IOException {
    try (Stream<String> lines = Files.newBufferedReader(path).lines()) { // static: unclosed
      return lines.count();
    }
  }

  static long okLinesOfReader(Path path) throws IOException {
    try (BufferedReader reader = Files.newBufferedReader(path)) {
      return reader.lines().count();
    }
  }

  static String badScanner(File file) throws IOException {
    Scanner scanner = new Scanner(new FileReader(file)); // static: unclosed
    return scanner.hasNextLine() ? scanner.nextLine() : "";
  }

  static String okScanner(String text) {
    Scanner scanner = new Scanner(new StringReader(text));
    return scanner.hasNextLine() ? scanner.nextLine() : "";
  }

  // Collections.

  static int badInMap(Path path) throws IOException {
    Map<String, InputStream> parts = new HashMap<>();
    parts.put("body", Files.newInputStream(path)); // static: unclosed
    int available = 0;
    for (InputStream part : parts.values()) available += part.available();
    parts.clear();
    return available;
  }

  static int okInMap(Path path) throws IOException {
    Map<String, InputStream> parts = new HashMap<>();
    try {
      parts.put("body", Files.newInputStream(path));
      int available = 0;
      for (InputStream part : parts.values()) available += part.available();
      return available;
    } finally {
      parts.values().forEach(OwnershipPairs::closeQuietly);
    }
  }

  static final class BadShards implements Closeable {
    private final List<FileChannel> shards = new ArrayList<>();

    void add(Path path) throws IOException {
      shards.add(FileChannel.open(path)); // static: unclosed
    }

    @Override
    public void close() {
      shards.clear();
    }
  }

  static final class OkShards implements Closeable {
    private final List<FileChannel> shards = new ArrayList<>();

    void add(Path path) throws IOException {
      shards.add(FileChannel.open(path));
    }

    @Override
    public void close() {
      for (FileChannel shard : shards) OwnershipPairs.closeQuietly(shard);
      shards.clear();
    }
  }

  static void badInArray(File[] files, String header) throws IOException {
    Writer[] outputs = new Writer[files.length];
    for (int i = 0; i < files.length; i++) {
      outputs[i] = new FileWriter(files[i]); // static: unclosed
      outputs[i].write(header);
    }
    for (Writer output : outputs) output.flush();
  }

  static void okInArray(File[] files, String header) throws IOException {
    Writer[] outputs = new Writer[files.length];
    try {
      for (int i = 0; i < files.length; i++) {
        outputs[i] = new FileWriter(files[i]);
        outputs[i].write(header);
      }
    } finally {
      for (Writer output : outputs) OwnershipPairs.closeQuietly(output);
    }
  }

  // Lambdas and helpers.

  static void badCaptured(File file, List<String> lines) throws IOException {
    PrintWriter out = new PrintWriter(file); // static: unclosed
    lines.forEach(line -> out.println(line));
    out.flush();
  }

  static void okCaptured(File file, List<String> lines) throws IOException {
    try (PrintWriter out = new PrintWriter(file)) {
      lines.forEach(out::println);
    }
  }

  static void badHandedToThread(ServerSocket server) throws IOException {
    Socket client = server.accept(); // static: unclosed
    new Thread(() -> System.out.println(client.getRemoteSocketAddress())).start();
  }

  static void okHandedToThread(ServerSocket server) throws IOException {
    Socket client = server.accept();
    Runnable greet = () -> {
      try (client) {
        System.out.println(client.getRemoteSocketAddress());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
    new Thread(greet).start();
  }

  interface Parser<T> {
    T parse(InputStream in) throws IOException;
  }

  private static <T> T parseAndClose(InputStream in, Parser<T> parser) throws IOException {
    try (in) {
      return parser.parse(in);
    }
  }

  private static String textOf(InputStream in) throws IOException {
    return new String(in.readAllBytes(), StandardCharsets.UTF_8);
  }

  static String badGivenToHelper(Path path) throws IOException {
    return textOf(Files.newInputStream(path)); // static: unclosed
  }

  static String okGivenToHelper(Path path) throws IOException {
    return parseAndClose(Files.newInputStream(path), HandOverPairs::textOf);
  }

  static byte[] badFromLambda(Path path) throws Exception {
    Callable<byte[]> load = () -> Files.newInputStream(path).readAllBytes(); // static: unclosed
    return load.call();
  }

  static byte[] okFromLambda(Path path) throws Exception {
    Callable<InputStream> open = () -> Files.newInputStream(path);
    try (InputStream in = open.call()) {
      return in.readAllBytes();
    }
  }

  static int badReassigned(File primary, File fallback) throws IOException {
    InputStream in = new FileInputStream(primary); // static: unclosed
    try {
      if (in.available() == 0)
        in = new FileInputStream(fallback);
      return in.read();
    } finally {
      in.close();
    }
  }

  static int okReassigned(File file, boolean buffered) throws IOException {
    InputStream in = new FileInputStream(file);
    try {
      if (buffered)
        in = new BufferedInputStream(in);
      return in.read();
    } finally {
      in.close();
    }
  }
}

import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** Streams that keep a file or a folder open. */
public class PathStreamPairs {
  private static Stream<Path> sourcesIn(Path root) throws IOException {
    return Files.walk(root).filter(path -> path.toString().endsWith(".java"));
  }

  static List<Path> badWalkFromHelper(Path root) throws IOException {
    return sourcesIn(root).sorted().toList(); // static: unclosed-path-stream
  }

  static List<Path> okWalkFromHelper(Path root) throws IOException {
    try (Stream<Path> sources = sourcesIn(root)) {
      return sources.sorted().toList();
    }
  }

  private static Stream<String> linesOf(Path path) {
    try {
      return Files.lines(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static long badLinesOfEach(List<Path> paths) {
    return paths.stream().mapToLong(p -> linesOf(p).count()).sum(); // static: unclosed-path-stream
  }

  // flatMap closes each stream that it is given.
  static long okLinesOfEach(List<Path> paths) {
    return paths.stream().flatMap(path -> linesOf(path)).count();
  }

  static List<Path> badWithChildren(Path folder) throws IOException {
    Stream<Path> children = Files.list(folder); // missed: unclosed-path-stream
    return Stream.concat(Stream.of(folder), children).toList();
  }

  static List<Path> okWithChildren(Path folder) throws IOException {
    try (Stream<Path> all = Stream.concat(Stream.of(folder), Files.list(folder))) {
      return all.toList();
    }
  }
}

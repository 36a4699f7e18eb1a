// What: A search stops at its first match and leaves the walk's directories open.
// Kind: descriptors
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

public class WalkUnclosed {
  static Path root;

  static void request(int i) throws IOException {
    Stream<Path> tree = Files.walk(root); // @leak
    Traffic.sink = tree.filter(Files::isRegularFile).findFirst(); // @leak
    if (Traffic.fixed)
      tree.close();
  }

  public static void main(String[] args) throws Exception {
    root = Files.createTempDirectory("reports");
    Path year = Files.createDirectory(root.resolve("year"));
    Path report = Files.createFile(year.resolve("report"));
    for (Path made : new Path[] {root, year, report}) made.toFile().deleteOnExit();
    Traffic.run(args, 30, WalkUnclosed::request);
  }
}

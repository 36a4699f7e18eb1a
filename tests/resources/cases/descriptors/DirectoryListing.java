// What: A directory listing is consumed but not closed.
// Kind: descriptors
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.stream.Stream;

public class DirectoryListing {
  static void request(int i) throws IOException {
    Stream<Path> files = Files.list(Paths.get(".")); // @leak
    Traffic.sink = files.findFirst();
    if (Traffic.fixed)
      files.close();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 60, DirectoryListing::request);
  }
}

// What: A reader is kept open for every subscriber that ever followed a log.
// Kind: descriptors
// Holder: ReadersKept.followers
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

public class ReadersKept {
  static final Map<Integer, BufferedReader> followers = new HashMap<>();
  static Path log;

  static void request(int i) throws IOException {
    BufferedReader reader = Files.newBufferedReader(log); // @leak
    followers.put(i, reader); // @leak
    Traffic.sink = reader.readLine();
    if (Traffic.fixed)
      followers.remove(i).close();
  }

  public static void main(String[] args) throws Exception {
    log = Files.write(Files.createTempFile("followed", ".log"), new byte[] {'u', 'p', '\n'});
    log.toFile().deleteOnExit();
    Traffic.run(args, 40, ReadersKept::request);
  }
}

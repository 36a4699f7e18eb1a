// What: Uploaded jars are scanned and deleted, but stay open in a cache.
// Kind: descriptors
// Holder: JarsKept.scanned
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

public class JarsKept {
  static final Map<Path, JarFile> scanned = new HashMap<>();

  static void request(int i) throws IOException {
    Path upload = Files.createTempFile("upload", ".jar");
    try {
      try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(upload))) {
        out.putNextEntry(new ZipEntry("entry" + i));
      }
      JarFile jar = new JarFile(upload.toFile()); // @leak
      scanned.put(upload, jar); // @leak
      Traffic.sink = jar.size();
      if (Traffic.fixed)
        scanned.remove(upload).close();
    } finally {
      Files.delete(upload);
    }
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 40, JarsKept::request);
  }
}

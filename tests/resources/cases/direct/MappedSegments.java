// What: Every log segment is mapped, and the mapping is kept after the segment is deleted.
// Kind: direct
// Holder: MappedSegments.segments
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

public class MappedSegments {
  static final Map<Integer, MappedByteBuffer> segments = new HashMap<>();

  static void request(int i) throws IOException {
    Path file = Files.createTempFile("segment", ".log");
    try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "rw")) {
      MappedByteBuffer segment =
          log.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 256 * 1024); // @leak
      segment.putInt(0, i);
      segments.put(i, segment); // @leak
    } finally {
      Files.delete(file);
    }
    if (Traffic.fixed)
      segments.remove(i);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 50, MappedSegments::request);
  }
}

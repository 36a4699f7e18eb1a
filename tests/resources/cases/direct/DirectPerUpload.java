// What: A direct buffer is kept for every upload; the heap hardly grows.
// Kind: direct
// Holder: DirectPerUpload.uploads
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

public class DirectPerUpload {
  static final Map<Integer, ByteBuffer> uploads = new HashMap<>();

  static void request(int i) {
    uploads.put(i, ByteBuffer.allocateDirect(256 * 1024)); // @leak
    if (Traffic.fixed)
      uploads.remove(i);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 60, DirectPerUpload::request);
  }
}

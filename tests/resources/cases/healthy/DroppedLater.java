// What: Direct buffers and compressors live for three seconds, then are left to the collector.
// Kind: healthy
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.zip.Deflater;

public class DroppedLater {
  static final class Upload {
    final long started = System.nanoTime();
    final ByteBuffer body = ByteBuffer.allocateDirect(128 * 1024);
    final Deflater deflater = new Deflater();
  }

  static final Queue<Upload> active = new ArrayDeque<>();

  static void request(int i) {
    Upload upload = new Upload();
    upload.body.putInt(i);
    upload.deflater.setInput(new byte[256]);
    upload.deflater.deflate(new byte[256]);
    active.add(upload);
    while (upload.started - active.element().started > 3_000_000_000L) active.remove();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 60, DroppedLater::request);
  }
}

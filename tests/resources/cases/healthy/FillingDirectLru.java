// What: A cache of at most 1000 direct buffers is still filling.
// Kind: healthy
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

public class FillingDirectLru {
  static final Map<Integer, ByteBuffer> pages =
      new LinkedHashMap<Integer, ByteBuffer>(16, 0.75f, true) {
        private static final long serialVersionUID = 1;

        @Override
        protected boolean removeEldestEntry(Map.Entry<Integer, ByteBuffer> eldest) {
          return size() > 1000;
        }
      };

  static void request(int i) {
    pages.put(i, ByteBuffer.allocateDirect(128 * 1024));
    Traffic.sink = pages.get(i / 2);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 80, FillingDirectLru::request);
  }
}

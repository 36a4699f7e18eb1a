// A cache is still filling when the run ends, but its bound is in the code.
//
// Kind: healthy
import java.util.Map;

public class FillingLru {
  static final Map<Integer, byte[]> recent =
      new java.util.LinkedHashMap<Integer, byte[]>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Integer, byte[]> eldest) {
          return size() > 30_000;
        }
      };

  static void request(int i) {
    recent.put(i, new byte[1024]);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 2000, FillingLru::request);
  }
}

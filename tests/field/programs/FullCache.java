// A bounded cache fills in the first third of the run, then evicts.
//
// Kind: healthy
// Jars: caffeine
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;

public class FullCache {
  static final Cache<Integer, byte[]> pages = Caffeine.newBuilder().maximumSize(20_000).build();

  static void request(int i) {
    pages.get(i, key -> new byte[1024]);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 6000, FullCache::request);
  }
}

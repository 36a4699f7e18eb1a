// A fixed table of soft references fills all through the run; the collector may empty it.
//
// Kind: healthy
import java.lang.ref.SoftReference;

public class SoftPages {
  static final Object[] pages = new Object[32_768];

  static void request(int i) {
    pages[i % pages.length] = new SoftReference<>(new byte[2048]);
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 2000, SoftPages::request);
  }
}

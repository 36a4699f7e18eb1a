// The values of a weak map refer to their keys, so no entry ever leaves.
//
// Kind: heap
// Holder: WeakValueKey.parsers
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

public class WeakValueKey {
  static final Map<Object, Parser> parsers = new WeakHashMap<>();

  static final class Parser {
    final Object input;
    final int[] states = new int[100]; // @leak

    Parser(Object input) {
      this.input = Traffic.fixed ? new WeakReference<>(input) : input;
    }
  }

  static void request(int i) {
    Object input = new Object();
    parsers.put(input, new Parser(input)); // @leak
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 4000, WeakValueKey::request);
  }
}

import java.util.HashMap;
import java.util.LinkedList;
import java.util.Map;
import lib.Pool;

/** Objects that the JDK and an excluded library make. {@code Pool.take} is in a wrapper table. */
public final class Indirect {
  static final Map<Object, Object> MAP = new HashMap<>();
  static final LinkedList<Object> QUEUE = new LinkedList<>();
  static Object sink;

  static final class Recycler extends Pool {
    final Buffer only = new Buffer();

    @Override
    public Buffer take() {
      return only;
    }
  }

  /** Small objects between arrays that do not fit the thread's allocation buffer. */
  static final class AfterLargeArrays {
    public static void main(String[] args) {
      for (int i = 0; i < 1000; i++) {
        sink = new byte[50_000];
        inner(args);
      }
    }
  }

  static Object inner(Object key) {
    QUEUE.add(key); // weft: indirect LinkedList$Node allocated=1000 live=0
    return QUEUE.remove();
  }

  public static void main(String[] args) {
    Pool pool = new Pool();
    Pool recycler = new Recycler();
    for (int i = 0; i < 1000; i++) {
      Object key = new Object(); // weft: new Object allocated=1000; indirect * allocated=0
      // weft: indirect HashMap$Node allocated=1000 live=1000; indirect Node[] allocated=8 live=1
      MAP.put(key, key);
      inner(key); // weft: indirect LinkedList$Node allocated=0
      Pool.touch(); // weft: indirect Buffer allocated=1000 live=0
      // weft: factory Buffer allocated=1000 live=0; indirect Buffer allocated=1000 live=1000
      sink = pool.take();
      sink = recycler.take(); // weft: * Buffer allocated=0
    }
    sink = null;
  }
}

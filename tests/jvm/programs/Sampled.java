import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedList;

/** Hot lines whose indirect objects are known. What a probe counts is never indirect too. */
public final class Sampled {
  static final LinkedList<Object> KEPT = new LinkedList<>();
  static final LinkedList<Object> QUEUE = new LinkedList<>();
  static Object sink;

  static void step(int i, long[] array) {
    QUEUE.add(array); // weft: indirect Node allocated~4000000 allocated_error<2000000 live~0
    QUEUE.remove();
    if (i % 8 == 0)
      KEPT.add(array); // weft: indirect Node allocated~500000 live~500000 allocated>0
    // The literal is one indirect string, which a sample may take for many.
    sink = "n" + i; // weft: concat String allocated=4000000; indirect String allocated<200000
    // weft: factory long[] allocated=4000000; indirect long[] allocated=0
    sink = Arrays.copyOf(array, 3);
    sink = array.clone(); // weft: clone long[] allocated=4000000; indirect long[] allocated=0
    sink = i + 1000; // weft: box Integer allocated=4000000; indirect Integer allocated=0
    sink = QUEUE.listIterator(0); // weft: factory * allocated=4000000; indirect ListItr allocated=0
  }

  /** A copy is made first, and then its nodes, which are many samples' worth. */
  static void copy(HashMap<Object, Object> map) {
    sink = map.clone(); // weft: clone HashMap allocated=501; indirect HashMap allocated=0
  }

  public static void main(String[] args) {
    HashMap<Object, Object> map = new HashMap<>();
    copy(map);
    while (map.size() < 2000) map.put(new Object(), null);
    for (int i = 0; i < 500; i++) copy(map);
    long[] array = new long[2];
    for (int i = 0; i < 4000000; i++) step(i, array);
  }
}

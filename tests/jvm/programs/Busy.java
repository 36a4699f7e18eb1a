import java.util.ArrayList;
import java.util.List;

/** Patterns of keeping that could fool a sample. */
public final class Busy {
  static final List<Object> KEPT = new ArrayList<>();
  static Object sink;

  static final class Pair {
    final int left;

    Pair(int left) {
      this.left = left;
    }
  }

  static Pair returned(int i) {
    return new Pair(i); // weft: new Pair allocated=6000000 live~1000000 live>0
  }

  static int local(int i) {
    return new int[] {i, 1}[i & 1]; // weft: array int[] allocated=4194304 live=0 live_error=0
  }

  static void keepIf(boolean keep, Object object) {
    sink = object;
    if (keep)
      KEPT.add(object);
  }

  public static void main(String[] args) {
    for (int i = 0; i < 1 << 22; i++) {
      keepIf(i % 2 == 0, new Busy()); // weft: new Busy allocated=4194304 live~2097152 live>0
      keepIf(i % 16 == 15, new Busy()); // weft: new Busy live~262144 live_error<262144
      keepIf(i % 1024 == 0, new Busy()); // weft: new Busy live~4096 live_error<262144
      keepIf(false, new Busy()); // weft: new Busy live~0 live_error<262144
      keepIf(i % 8 == 0, new byte[i % 8 == 0 ? 48 : 0]); // weft: array * live_bytes~33554432
      if (i % 4096 == 0)
        keepIf(i % 8192 == 0, new Busy()); // weft: new Busy allocated=1024 live=512 live_error=0
      local(i);
    }
    // This site's objects begin to last only once the JIT has long since compiled it.
    for (int i = 0; i < 6000000; i++) {
      Pair pair = returned(i);
      if (pair.left >= 5000000)
        KEPT.add(pair);
    }
    for (int i = 0; i < 6000000; i++) {
      sink = new Busy(); // weft: new Busy allocated=6000000 live~1000000 live>0
      keepIf(i >= 5000000, sink);
    }
    sink = null;
  }
}

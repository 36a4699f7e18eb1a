import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;

/** Allocates in rounds between collections, and prints the cycles that the MXBeans count. */
public final class Cycles {
  static final Object[] KEPT = new Object[400];
  static final List<GarbageCollectorMXBean> BEANS = ManagementFactory.getGarbageCollectorMXBeans();
  static Object sink;

  static long cycles() {
    long cycles = 0;
    for (GarbageCollectorMXBean bean : BEANS) {
      if (!bean.getName().endsWith("Pauses") && !bean.getName().equals("G1 Concurrent GC"))
        cycles += bean.getCollectionCount();
    }
    return cycles;
  }

  static void round(int round) {
    for (int i = 0; i < 500; i++) {
      KEPT[round * 100 + i % 100] = new Cycles(); // weft: new Cycles allocated=2000 live=400
    }
  }

  public static void main(String[] args) {
    System.gc();
    for (int round = 0; round < 4; round++) {
      long before = cycles();
      round(round);
      System.out.println("round" + round + " " + before);
      if (round % 2 == 0)
        System.gc();
      while (cycles() == before) sink = new byte[8192];
    }
    sink = null;
    System.gc();
    System.out.println("cycles " + cycles());
  }
}

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Makes objects that the JIT can remove until it has. With "leak", it then keeps some. */
public final class Removed {
  static final int BATCH = 2000000;
  static final List<Point> KEPT = new ArrayList<>();

  static final class Point {
    final long x;

    Point(long x) {
      this.x = x;
    }

    Point next() {
      return new Point(x + 1);
    }
  }

  static long batch(Point start, int keep) {
    long sum = 0;
    for (int i = 0; i < BATCH; i++) {
      Point point = start.next();
      sum += point.x * i;
      if (i < keep)
        KEPT.add(point);
    }
    return sum;
  }

  static long allocatedBytes() {
    return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean())
        .getThreadAllocatedBytes(Thread.currentThread().getId());
  }

  public static void main(String[] args) {
    Point start = new Point(1);
    long made = 0;
    long bytes = Long.MAX_VALUE;
    for (long end = System.nanoTime() + 60000000000L; bytes > BATCH && System.nanoTime() < end;
         made += BATCH) {
      long before = allocatedBytes();
      batch(start, 0);
      bytes = allocatedBytes() - before;
    }
    long leaking = args[0].equals("leak") ? 4000000000L : 0;
    for (long end = System.nanoTime() + leaking; System.nanoTime() < end; made += BATCH)
      batch(start, 5000);
    System.out.println("BYTES " + bytes);
    System.out.println("MADE " + made);
    System.out.println("KEPT " + KEPT.size());
  }
}

package bench;

/** Workloads that do little but allocate. */
final class Synthetic {
  private static final int RING = 1024;

  static volatile Object published;
  static Node[] held;

  static final class Node {
    final int value;

    Node(int value) {
      this.value = value;
    }
  }

  static final class Point {
    final double x;
    final double y;

    Point(double x, double y) {
      this.x = x;
      this.y = y;
    }

    Point plus(Point other) {
      return new Point(x + other.x, y + other.y);
    }
  }

  private Synthetic() {}

  static Workloads.Round idle() {
    return () -> 0;
  }

  /** Short-lived objects that reach the heap, shared out among threads, beside some that stay. */
  static Workloads.Round churn(int objects, int threads, int live) throws Exception {
    hold(live).run();
    return () -> {
      Thread[] workers = new Thread[threads];
      for (int i = 0; i < threads; i++) {
        workers[i] = new Thread(() -> fillRing(objects / threads));
        workers[i].start();
      }
      for (Thread worker : workers) worker.join();
      return objects;
    };
  }

  private static void fillRing(int objects) {
    Node[] ring = new Node[RING];
    for (int i = 0; i < objects; i++) ring[i % RING] = new Node(i);
    published = ring;
  }

  /** Objects that the JIT removes, unless a probe gets in its way. */
  static Workloads.Round scalar(int steps) {
    return () -> {
      double sum = 0;
      for (int i = 0; i < steps; i++) {
        Point point = new Point(i, 1).plus(new Point(2, i));
        sum += point.x * point.y;
      }
      return (long) sum;
    };
  }

  static Workloads.Round hold(int objects) {
    return () -> {
      held = new Node[objects];
      for (int i = 0; i < objects; i++) held[i] = new Node(i);
      System.gc();
      return held.length;
    };
  }
}

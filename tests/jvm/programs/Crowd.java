import java.util.concurrent.CountDownLatch;

/** Many threads at the same sites: some at once, and more in turn than the agent has slots. */
public final class Crowd {
  static final Object[][] KEPT = new Object[8][100];
  static volatile Object sink;

  static void together(Object[] kept, CountDownLatch start) {
    start.countDown();
    while (start.getCount() > 0) Thread.yield();
    for (int i = 0; i < 100000; i++) {
      kept[i % 100] = new Crowd(); // weft: new Crowd allocated=800000 live~800
      sink = new long[i & 1]; // weft: array long[] allocated=800000 allocated_bytes=16000000
    }
  }

  static void inTurn() {
    for (int i = 0; i < 10; i++) sink = new Object(); // weft: new Object allocated=42000 live~0
  }

  public static void main(String[] args) throws InterruptedException {
    CountDownLatch start = new CountDownLatch(KEPT.length);
    Thread[] threads = new Thread[KEPT.length];
    for (int i = 0; i < threads.length; i++) {
      Object[] kept = KEPT[i];
      threads[i] = new Thread(() -> together(kept, start));
      threads[i].start();
    }
    for (Thread thread : threads) thread.join();
    inTurn();
    for (int i = 1; i < 4200; i++) {
      Thread thread = new Thread(Crowd::inTurn);
      thread.start();
      thread.join();
    }
    sink = null;
  }
}

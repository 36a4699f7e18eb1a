import java.util.concurrent.locks.LockSupport;

/** Threads that start after so many others that they share their counters, at least at first. */
public final class Throng {
  static final Object[][] KEPT = new Object[24][1000];
  static volatile Object sink;

  static void work(Object[] kept) {
    for (int i = 0; i < 20000; i++) {
      kept[i % 1000] = new Throng(); // weft: new Throng allocated=480000 live~24000
      sink = new long[i & 1]; // weft: array long[] allocated=480000 allocated_bytes=9600000
      if (i % 1000 == 0)
        Thread.yield();
    }
  }

  static void idle() {
    while (true) LockSupport.park();
  }

  public static void main(String[] args) throws InterruptedException {
    for (int i = 0; i < 16 * Integer.parseInt(args[0]); i++) {
      Thread idle = new Thread(Throng::idle);
      idle.setDaemon(true);
      idle.start();
    }
    Thread[] threads = new Thread[KEPT.length];
    for (int i = 0; i < threads.length; i++) {
      Object[] kept = KEPT[i];
      threads[i] = new Thread(() -> work(kept));
    }
    for (Thread thread : threads) thread.start();
    for (Thread thread : threads) thread.join();
  }
}

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.List;

/** Ends in the way that its argument names, with garbage whose collection would be heard. */
public final class Ending {
  static final List<Object> KEPT = new ArrayList<>();

  static final class Loud {
    @Override
    protected void finalize() {
      System.out.println("finalized");
    }
  }

  static void leaveLoudGarbage() {
    new Loud();
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    KEPT.add(new PhantomReference<>(new Object(), queue));
    Thread cleaner = new Thread(() -> {
      try {
        queue.remove();
        System.out.println("cleaned");
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    });
    cleaner.setDaemon(true);
    cleaner.start();
  }

  public static void main(String[] args) throws InterruptedException {
    for (int i = 0; i < 100; i++) {
      Object item = new Ending();
      if (i < 10)
        KEPT.add(item);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> KEPT.add(new short[1])));
    if (!args[0].equals("exhaust"))
      leaveLoudGarbage();
    switch (args[0]) {
      case "exit":
        System.exit(3);
        break;
      case "throw":
        throw new IllegalStateException("uncaught");
      case "halt":
        Runtime.getRuntime().halt(4);
        break;
      case "exhaust":
        try {
          while (true) KEPT.add(new long[1024]);
        } catch (OutOfMemoryError e) {
          KEPT.clear();
        }
        waitForSignal();
        break;
      case "wait":
        waitForSignal();
        break;
      default:
        break;
    }
  }

  static void waitForSignal() throws InterruptedException {
    System.out.println("ready");
    Thread.sleep(Long.MAX_VALUE);
  }
}

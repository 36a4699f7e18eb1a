import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Virtual threads that change carriers between their allocations. */
public final class Virtual {
  static final Object[] KEPT = new Object[100000];
  static volatile Object sink;

  static void work(int id) {
    for (int i = 0; i < 3; i++) {
      KEPT[id] = new Virtual(); // weft: new Virtual allocated=300000 live~100000
      Thread.yield();
      sink = Long.toString(id); // weft: factory String allocated=300000
    }
  }

  public static void main(String[] args) throws Exception {
    ExecutorService pool =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    for (int i = 0; i < KEPT.length; i++) {
      int id = i;
      pool.execute(() -> work(id)); // weft: lambda Runnable allocated=100000
    }
    pool.shutdown();
    pool.awaitTermination(1, TimeUnit.DAYS);
  }
}

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;

/** Leaks among objects that come and go, marked as in {@link InCollections}. */
final class Turnover {
  static final Random RANDOM = new Random(1);
  static final Queue<Object> QUEUE = new ArrayDeque<>();
  static final Queue<long[]> BEST = new PriorityQueue<>((a, b) -> Long.compare(a[0], b[0]));
  static final List<Object> KEPT = new ArrayList<>();
  static final List<Object> ALSO_KEPT = new ArrayList<>();
  static final List<Object> TABLE = new ArrayList<>();

  private Turnover() {}

  static IntConsumer backlog() {
    return request -> {
      QUEUE.add(new char[40]); // leak: backlog Turnover.QUEUE
      if (!Scenario.leaky || request % 2 == 0)
        QUEUE.remove();
    };
  }

  static IntConsumer bestOfAll() {
    return request -> {
      BEST.add(new long[] {RANDOM.nextLong()}); // leak: bestOfAll Turnover.BEST
      if (!Scenario.leaky && BEST.size() > 200)
        BEST.remove();
    };
  }

  static IntConsumer besideALargerCache() {
    return request -> {
      Object entry = new int[8]; // leak: besideALargerCache Turnover.KEPT
      (Scenario.leaky && request % 8 == 0 ? KEPT : QUEUE).add(entry);
      if (QUEUE.size() > Scenario.REQUESTS / 20)
        QUEUE.remove();
    };
  }

  static IntConsumer poolsNeverShutDown() {
    return request -> {
      if (request % 50 != 0)
        return;
      // leak: poolsNeverShutDown thread
      ExecutorService pool = Executors.newFixedThreadPool(1);
      pool.execute(() -> {});
      if (!Scenario.leaky)
        pool.shutdown();
    };
  }

  static Object load() {
    return new long[3];
  }

  /** One line fills a table once, and then feeds two leaks with 200 and 100 objects. */
  static IntConsumer sharedLine() {
    for (int i = 0; i < 1000; i++) TABLE.add(load());
    return request -> {
      if (request % 20 == 0)
        KEPT.add(load());
      if (request % 40 == 0)
        ALSO_KEPT.add(load());
    };
  }
}

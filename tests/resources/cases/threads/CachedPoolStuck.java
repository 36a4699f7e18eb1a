// What: Tasks in a cached pool wait without a timeout for replies, of which some never come.
// Kind: threads
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class CachedPoolStuck {
  static final ExecutorService pool = Executors.newCachedThreadPool();

  static void request(int i) {
    CountDownLatch reply = new CountDownLatch(1);
    Callable<Boolean> call = () -> {
      if (Traffic.fixed)
        return reply.await(100, TimeUnit.MILLISECONDS);
      reply.await(); // @leak
      return true;
    };
    pool.submit(call); // @leak
    if (i % 3 != 0)
      reply.countDown();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 100, CachedPoolStuck::request);
  }
}

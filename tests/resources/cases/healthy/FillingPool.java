// What: A fixed pool of 300 threads starts one for each task, all through the run.
// Kind: healthy
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class FillingPool {
  static final ExecutorService pool = Executors.newFixedThreadPool(300);

  static void request(int i) throws Exception {
    Traffic.sink = pool.submit(() -> i).get();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 25, FillingPool::request);
  }
}

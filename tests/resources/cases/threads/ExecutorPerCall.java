// What: Each call makes an executor and never shuts it down.
// Kind: threads
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class ExecutorPerCall {
  static void request(int i) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1); // @leak
    pool.submit(() -> i).get(); // @leak
    if (Traffic.fixed)
      pool.shutdown();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 40, ExecutorPerCall::request);
  }
}

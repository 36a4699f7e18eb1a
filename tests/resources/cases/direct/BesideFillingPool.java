// What: A thread local keeps every buffer, while an unrelated pool is still starting its threads.
// Kind: direct
// Holder: threadLocals
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class BesideFillingPool {
  static final ExecutorService pool = Executors.newFixedThreadPool(500);
  static final ThreadLocal<List<ByteBuffer>> scratch = ThreadLocal.withInitial(ArrayList::new);

  static void request(int i) {
    if (i % 4 == 0)
      pool.execute(() -> Traffic.sink = i);
    scratch.get().add(ByteBuffer.allocateDirect(64 * 1024)); // @leak
    if (Traffic.fixed)
      scratch.remove();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 40, BesideFillingPool::request);
  }
}

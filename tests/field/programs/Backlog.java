// Work arrives faster than it is done: entries turn over, and the queue still grows.
//
// Kind: heap
// Holder: Backlog.writer
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

public class Backlog {
  static final ExecutorService writer = Executors.newSingleThreadExecutor();

  static void write(byte[] record) {
    if (!Traffic.fixed)
      LockSupport.parkNanos(400_000 + record[0]);
  }

  static void request(int i) {
    byte[] record = new byte[1024]; // @leak
    writer.execute(() -> write(record)); // @leak
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 4000, Backlog::request);
  }
}

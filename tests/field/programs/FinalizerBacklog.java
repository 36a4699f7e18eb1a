// Objects are made faster than their finalizer runs.
//
// Kind: heap
// Holder: Finalizer
import java.util.concurrent.locks.LockSupport;

public class FinalizerBacklog {
  static final class Handle {
    final byte[] state = new byte[2048]; // @leak

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
      if (!Traffic.fixed)
        LockSupport.parkNanos(20_000_000);
    }
  }

  static void request(int i) {
    Traffic.sink = new Handle(); // @leak
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 2000, FinalizerBacklog::request);
  }
}

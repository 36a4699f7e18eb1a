// Each request waits on a future that lives as long as the process. The JDK allocates all that
// leaks.
//
// Kind: heap
// Holder: ShutdownFuture.stopping
import java.util.concurrent.CompletableFuture;

public class ShutdownFuture {
  static final CompletableFuture<Void> stopping = new CompletableFuture<>();

  static void request(int i) {
    CompletableFuture<Void> signal = Traffic.fixed ? new CompletableFuture<>() : stopping;
    signal.thenRun(System.out::flush); // @leak
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 20000, ShutdownFuture::request);
  }
}

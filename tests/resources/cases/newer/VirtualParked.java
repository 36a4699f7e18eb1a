// What: Virtual threads park for ever on replies that were lost.
// Kind: threads
// Jdk: 21
import java.util.concurrent.CompletableFuture;

public class VirtualParked {
  static void request(int i) {
    CompletableFuture<String> reply = new CompletableFuture<>();
    Thread.ofVirtual().start(() -> Traffic.sink = reply.join()); // @leak
    if (i % 2 == 0)
      reply.complete("done");
    else if (Traffic.fixed)
      reply.complete("timed out");
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 1000, VirtualParked::request);
  }
}

// What: A selector is opened for one poll and never closed.
// Kind: descriptors
import java.io.IOException;
import java.nio.channels.Selector;

public class SelectorPerCall {
  static void request(int i) throws IOException {
    Selector selector = Selector.open(); // @leak
    Traffic.sink = selector.selectNow();
    if (Traffic.fixed)
      selector.close();
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 50, SelectorPerCall::request);
  }
}

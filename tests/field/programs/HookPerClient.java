// Each client registers a shutdown hook that outlives it.
//
// Kind: heap
// Holder: ApplicationShutdownHooks.hooks

public class HookPerClient {
  static final class Client implements AutoCloseable {
    final byte[] buffer = new byte[4096]; // @leak
    final Thread hook = new Thread(() -> buffer[0] = 1); // @leak

    Client() {
      Runtime.getRuntime().addShutdownHook(hook); // @leak
    }

    @Override
    public void close() {
      if (Traffic.fixed)
        Runtime.getRuntime().removeShutdownHook(hook);
    }
  }

  static void request(int i) {
    new Client().close(); // @leak
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 400, HookPerClient::request);
  }
}

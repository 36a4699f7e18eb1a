import java.util.function.IntConsumer;

/**
 * {@code Scenario CLASS METHOD leaky|fixed young|full|none} serves requests with the handler that
 * the method returns. Collections come from garbage, or from {@code System.gc()}.
 */
public final class Scenario {
  static final int ROUNDS = 40;
  static final int REQUESTS_PER_ROUND = 100;
  static final int REQUESTS = ROUNDS * REQUESTS_PER_ROUND;

  static boolean leaky;
  static volatile Object garbage;

  private Scenario() {}

  public static void main(String[] args) throws Exception {
    leaky = args[2].equals("leaky");
    IntConsumer handler =
        (IntConsumer) Class.forName(args[0]).getDeclaredMethod(args[1]).invoke(null);
    for (int request = 0; request < REQUESTS; request++) {
      handler.accept(request);
      if (request % REQUESTS_PER_ROUND != 0)
        continue;
      Thread.sleep(5); // For the next clients.
      if (args[3].equals("full")) {
        System.gc();
      } else if (args[3].equals("young")) {
        for (int i = 0; i < 1000; i++) garbage = new byte[8000];
      }
    }
    // The handler is still in use, as a server's would be.
    System.exit(handler == garbage ? 1 : 0);
  }
}

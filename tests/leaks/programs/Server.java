import java.io.File;
import java.util.ArrayList;
import java.util.List;

/**
 * Serves until the file {@code stop} appears, or with the argument {@code fill}, until memory is
 * full.
 */
public final class Server {
  static final List<Object> AUDIT = new ArrayList<>();
  static volatile Object garbage;

  private Server() {}

  static void serve(List<Object> kept, int bytes) {
    kept.add(new byte[bytes]);
    for (int i = 0; i < 50; i++) garbage = new long[1000];
  }

  static long usedAfterCollecting() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  static void close() {
    if (Boolean.getBoolean("tidy"))
      AUDIT.clear();
  }

  static void fill() {
    List<Object> local = new ArrayList<>();
    while (true) serve(local, 20_000);
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0)
      fill();
    Runtime.getRuntime().addShutdownHook(new Thread(Server::close));
    for (int request = 0; !new File("stop").exists(); request++) {
      serve(AUDIT, 10);
      Thread.sleep(1);
      if (request % 500 == 0)
        System.out.println("SERVED " + request);
    }
    System.out.println("USED " + usedAfterCollecting());
  }
}

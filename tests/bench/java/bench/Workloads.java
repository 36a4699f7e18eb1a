package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * {@code Workloads NAME SIZE ROUNDS [ARGUMENT]} prints a checksum, its fastest round and its
 * resident memory.
 */
public final class Workloads {
  /** One round. Its result goes into the checksum. */
  interface Round {
    long run() throws Exception;

    /** The 99th percentile of its requests' nanoseconds since the last call, or 0 if untimed. */
    default long takeTailLatency() {
      return 0;
    }
  }

  private Workloads() {}

  /** A thread that lets the JVM end with the last round. */
  static Thread daemon(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    return thread;
  }

  static Round prepare(String name, int size, String argument) throws Exception {
    switch (name) {
      case "idle":
        return Synthetic.idle();
      case "churn":
        return Synthetic.churn(size, 1, 0);
      case "churn-threads":
        return Synthetic.churn(size, Integer.parseInt(argument), 0);
      case "churn-live":
        return Synthetic.churn(size, 1, Integer.parseInt(argument));
      case "scalar":
        return Synthetic.scalar(size);
      case "iterate":
        return Guarded.iterate(size);
      case "write":
        return Guarded.write(size, Integer.parseInt(argument));
      case "hold":
        return Synthetic.hold(size);
      case "load":
        return new Loading(argument);
      case "h2":
        return new Database(size, argument.isEmpty() ? 1 : Integer.parseInt(argument));
      case "json":
        return new Json(size);
      case "json-collections":
        return new Json(1).collecting(size);
      case "xslt":
        return new Xslt(size);
      case "compiler":
        return new Compiling(size);
      case "netty":
        return new Serving(size);
      case "tomcat":
        return new WebShop(size);
      case "wide":
        return new Wide(argument).repeating(size);
      case "wide-threads":
        return new Wide(argument).onThreads(size);
      default:
        throw new IllegalArgumentException("no workload is called " + name);
    }
  }

  private static String residentKibibytes() throws IOException {
    for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
      if (line.startsWith("VmRSS:"))
        return line.split("\\s+")[1];
    }
    throw new IOException("/proc/self/status has no VmRSS");
  }

  public static void main(String[] args) throws Exception {
    Round round = prepare(args[0], Integer.parseInt(args[1]), args.length > 3 ? args[3] : "");
    long checksum = 0;
    long fastest = Long.MAX_VALUE;
    for (int left = Integer.parseInt(args[2]); left > 0; left--) {
      long started = System.nanoTime();
      checksum = checksum * 31 + round.run();
      fastest = Math.min(fastest, System.nanoTime() - started);
    }
    System.out.println("CHECKSUM " + checksum);
    System.out.println("BEST_NS " + fastest);
    System.out.println("RESIDENT_KIB " + residentKibibytes());
  }
}

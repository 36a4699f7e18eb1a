package bench;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;

/**
 * {@code Turns NAME SIZE ARGUMENT} prepares a workload, and then answers each line of its input:
 *
 * <ul>
 *   <li>{@code round}: runs one, and gives its result.
 *   <li>{@code latency}: the 99th percentile in nanoseconds since it was last asked, or 0.
 *   <li>{@code compiled}: the milliseconds that the JIT has worked so far.
 * </ul>
 */
public final class Turns {
  private Turns() {}

  private static long answer(Workloads.Round round, String request) throws Exception {
    switch (request) {
      case "round":
        return round.run();
      case "latency":
        return round.takeTailLatency();
      case "compiled":
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
      default:
        throw new IllegalArgumentException("no request is called " + request);
    }
  }

  public static void main(String[] args) throws Exception {
    Workloads.Round round = Workloads.prepare(args[0], Integer.parseInt(args[1]), args[2]);
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    System.out.println("ANSWER ready");
    for (String request = in.readLine(); request != null; request = in.readLine())
      System.out.println("ANSWER " + answer(round, request));
  }
}

import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Prints the bytes that the JVM's own counter gives a thread which runs {@link Work}. */
public final class Accounted {
  static final class Work {
    static Object sink;

    static void run() {
      Map<String, List<Integer>> index = new TreeMap<>();
      for (int i = 0; i < 2500; i++) {
        String text = String.format("%d,%s", i % 97, "item" + i);
        for (String word : text.split(",")) {
          index.computeIfAbsent(word.toUpperCase(), key -> new ArrayList<>()).add(i);
        }
        sink = BigInteger.valueOf(i).pow(9).toString();
        sink = new int[i % 5][3].clone();
      }
      sink = index.keySet().stream().map(StringBuilder::new).collect(Collectors.joining());
    }
  }

  public static void main(String[] args) throws Exception {
    com.sun.management.ThreadMXBean bean =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Class.forName("Accounted$Work");
    Thread thread = new Thread(() -> {
      long id = Thread.currentThread().getId();
      long before = bean.getThreadAllocatedBytes(id);
      Work.run();
      long bytes = bean.getThreadAllocatedBytes(id) - before;
      System.out.println("bytes " + bytes);
    });
    thread.start();
    thread.join();
  }
}

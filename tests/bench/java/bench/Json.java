package bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.StringJoiner;

/** Reads a document into a Jackson tree and writes it out again. */
final class Json implements Workloads.Round {
  private final ObjectMapper mapper = new ObjectMapper();
  private final String document;
  private final int times;

  Json(int times) {
    this.times = times;
    StringJoiner users = new StringJoiner(",", "[", "]");
    for (int i = 0; i < 200; i++) {
      users.add(String.format(
          "{'id':%d,'name':'user%d','tags':['a','b'],'geo':{'x':1.5,'y':%d}}", i * 977, i, i));
    }
    document = users.toString().replace('\'', '"');
  }

  @Override
  public long run() throws IOException {
    long total = 0;
    for (int i = 0; i < times; i++)
      total += mapper.writeValueAsString(mapper.readTree(document)).hashCode();
    return total;
  }

  /** Runs until the JVM has collected this many times. */
  Workloads.Round collecting(int collections) {
    return () -> {
      while (java.lang.management.ManagementFactory.getGarbageCollectorMXBeans()
                 .stream()
                 .mapToLong(bean -> bean.getCollectionCount())
                 .sum()
          < collections) {
        run();
      }
      return collections;
    };
  }
}

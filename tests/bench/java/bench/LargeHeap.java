package bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code LargeHeap OBJECTS SECONDS} leaks 10 MiB amid 100 MB of garbage a second, beside that many
 * live objects. It prints how far its memory rose, with that of any child, and how long a full
 * collection takes.
 */
public final class LargeHeap {
  static final Map<Integer, String> CATALOGUE = new HashMap<>();
  static final List<Object> LEAKED = new ArrayList<>();
  static volatile Object garbage;
  static volatile long mostAdded;

  private LargeHeap() {}

  /** The whole machine's, so that it has a child's pages and the copies that a fork causes. */
  private static long kibibytesInUse() throws IOException {
    long sum = 0;
    for (String line : Files.readAllLines(Paths.get("/proc/meminfo"))) {
      if (line.startsWith("AnonPages:") || line.startsWith("PageTables:"))
        sum += Long.parseLong(line.split("\\s+")[1]);
    }
    return sum;
  }

  /** Takes the least of the last ten seconds as the level from which memory rose. */
  private static void watchMemory() {
    long[] recent = new long[500];
    try {
      for (int i = 0;; i++) {
        long now = recent[i % recent.length] = kibibytesInUse();
        long level = Arrays.stream(recent).filter(each -> each > 0).min().getAsLong();
        mostAdded = Math.max(mostAdded, now - level);
        Thread.sleep(20);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < Integer.parseInt(args[0]) / 4; i++) CATALOGUE.put(i, "item " + i);
    System.gc();
    Thread watcher = new Thread(LargeHeap::watchMemory);
    watcher.setDaemon(true);
    int ticks = 100 * Integer.parseInt(args[1]);
    long start = System.nanoTime();
    for (int tick = 1; tick <= ticks; tick++) {
      if (tick == ticks / 4)
        watcher.start();
      while (LEAKED.size() < 10_240L * tick / ticks) LEAKED.add(new byte[1008]);
      for (int i = 0; i < 2000; i++) garbage = new byte[496];
      Thread.sleep(Math.max(0, tick * 10L - (System.nanoTime() - start) / 1_000_000));
    }
    System.out.println("ADDED_KIB " + mostAdded);
    start = System.nanoTime();
    System.gc();
    System.out.println("COLLECTION_NS " + (System.nanoTime() - start));
  }
}

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Map;
import java.util.TreeMap;

/** Acquires nothing itself, and prints how much the JVM and the kernel say that it has gained. */
public final class Judged {
  static final int RUNS = 400;
  static volatile Object last;

  static final InheritableThreadLocal<Object> INHERITED = new InheritableThreadLocal<Object>() {
    @Override
    protected synchronized Object childValue(Object parent) {
      work();
      return parent;
    }
  };

  static void work() {
    last = new Judged(); // The site.
  }

  static void repeat() {
    for (int i = 0; i < RUNS; i++) work();
  }

  /** Starting a thread runs the site again, and under a lock that another caller may hold. */
  static void repeatEntangled() throws InterruptedException {
    Runnable task = () -> {
      INHERITED.set("");
      for (int i = 0; i < RUNS / 4; i++) {
        work();
        synchronized (INHERITED) {
          work();
        }
      }
    };
    Thread other = new Thread(task);
    other.start();
    task.run();
    other.join();
  }

  static Map<String, Long> measure() throws IOException {
    System.gc();
    Map<String, Long> figures = new TreeMap<>();
    for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
      figures.put(pool.getName(), pool.getCount());
      figures.put(pool.getName() + "_bytes", pool.getTotalCapacity());
    }
    long descriptors = 0;
    for (File link : new File("/proc/self/fd").listFiles()) {
      try {
        descriptors += Files.readSymbolicLink(link.toPath()).toString().equals("/dev/null") ? 1 : 0;
      } catch (IOException e) {
        // It has been closed since.
      }
    }
    figures.put("descriptors", descriptors);
    figures.put("threads", (long) ManagementFactory.getThreadMXBean().getDaemonThreadCount());
    figures.put("classes", (long) ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
    for (String line : Files.readAllLines(Paths.get("/proc/self/smaps_rollup"))) {
      if (line.startsWith("Anonymous:"))
        figures.put("resident", Long.parseLong(line.split("\\s+")[1]) << 10);
    }
    return figures;
  }

  public static void main(String[] args) throws Exception {
    measure();
    Map<String, Long> before = measure();
    if (args[0].equals("entangled"))
      repeatEntangled();
    else
      repeat();
    if (args[0].equals("wait")) {
      System.out.println("ready");
      while (!new File("go").exists()) Thread.sleep(10);
    }
    if (args[0].equals("needy")) {
      last = ByteBuffer.allocateDirect(4 << 20);
      for (int i = 0; i < 100; i++)
        INHERITED.set(new Object[] {INHERITED.get(), new FileInputStream("/dev/zero")});
    }
    for (Map.Entry<String, Long> after : measure().entrySet())
      System.out.println(after.getKey() + " " + (after.getValue() - before.get(after.getKey())));
  }
}

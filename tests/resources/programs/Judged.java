import io.netty.buffer.PoolArenaMetric;
import io.netty.buffer.PooledByteBufAllocator;
import java.io.File;
import java.io.FileInputStream;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import javax.management.ObjectName;

/** Leaks one resource, and then prints what a judge other than Weft makes of it. */
public class Judged {
  static final List<Object> kept = new ArrayList<>();

  static native long copy(byte[] bytes);

  static native long mallocBytes();

  static native int openAmidSignals(int times);

  static native int usePlugin(String file);

  public static void main(String[] args) throws Exception {
    System.load(System.getProperty("library"));
    Path file = Files.write(Paths.get("data"), new byte[1 << 16]);
    switch (args[0]) {
      case "signals":
        System.out.println("handled " + openAmidSignals(300_000));
        break;
      case "plugin":
        System.out.println("outstanding " + usePlugin(System.getProperty("plugin")));
        break;
      case "buffers":
        run(() -> pool("direct"), i -> kept.add(ByteBuffer.allocateDirect(1000 * (1 + i % 200))));
        break;
      case "mapped":
        FileChannel channel = FileChannel.open(file);
        run(()
                -> pool("mapped"),
            i -> kept.add(channel.map(FileChannel.MapMode.READ_ONLY, 0, 1 << 16)));
        break;
      case "unsafe":
        Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Object unsafe = field.get(null);
        run(()
                -> tracked("Other"),
            i
            -> unsafe.getClass().getMethod("allocateMemory", long.class).invoke(unsafe, 100_000L));
        break;
      case "netty":
        run(Judged::pooled, i -> PooledByteBufAllocator.DEFAULT.directBuffer(1 << 16));
        break;
      case "deflaters":
        run(Judged::mallocBytes, i -> kept.add(new Deflater()));
        break;
      case "jni":
        byte[] bytes = new byte[300_000];
        run(Judged::mallocBytes, i -> copy(bytes));
        break;
      case "files":
        run(() -> count("/proc/self/fd"), i -> {
          kept.add(new FileInputStream("data"));
          // The child closes its own copies, in this process's memory.
          if (i % 100 == 0)
            runChild();
        });
        break;
      case "threads":
        run(() -> count("/proc/self/task"), i -> kept.add(new Timer(true)));
        break;
      default:
        URL[] code = {Judged.class.getProtectionDomain().getCodeSource().getLocation()};
        run(() -> (long) kept.size(), i -> {
          try (URLClassLoader loader = new URLClassLoader(code, null)) {
            kept.add(loader.loadClass("Judged"));
          }
        });
    }
  }

  static void runChild() throws Exception {
    Process child = new ProcessBuilder("true").inheritIO().start();
    child.waitFor();
  }

  static void run(Callable<Long> judge, Traffic.Request leak) throws Exception {
    judge.call();
    long before = judge.call();
    int seconds = 6;
    int perSecond = 200;
    Traffic.run(new String[] {"leak", String.valueOf(seconds)}, perSecond, i -> {
      leak.serve(i);
      if (i == seconds * perSecond - 1)
        report(judge.call() - before);
    });
  }

  static void report(long gained) throws Exception {
    System.out.println("gained " + gained);
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getName().equals("Metaspace"))
        System.out.println("metaspace " + pool.getUsage().getUsed());
    }
    System.out.println("heap " + Runtime.getRuntime().totalMemory());
    for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
      if (line.startsWith("VmRSS"))
        System.out.println("resident " + 1024 * Long.parseLong(line.replaceAll("\\D", "")));
    }
  }

  static long pool(String name) {
    for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
      if (pool.getName().equals(name))
        return pool.getMemoryUsed();
    }
    throw new IllegalArgumentException(name);
  }

  /** What Native Memory Tracking has under this heading. */
  static long tracked(String heading) throws Exception {
    Object summary = ManagementFactory.getPlatformMBeanServer().invoke(
        new ObjectName("com.sun.management:type=DiagnosticCommand"), "vmNativeMemory",
        new Object[] {new String[] {"summary"}}, new String[] {String[].class.getName()});
    Matcher found = Pattern.compile(heading + " \\(reserved=\\d+KB, committed=(\\d+)")
                        .matcher((String) summary);
    return found.find() ? 1024 * Long.parseLong(found.group(1)) : 0;
  }

  static long pooled() {
    long buffers = 0;
    for (PoolArenaMetric arena : PooledByteBufAllocator.DEFAULT.metric().directArenas())
      buffers += arena.numActiveAllocations();
    return buffers << 16;
  }

  static long count(String folder) {
    return new File(folder).list().length;
  }
}

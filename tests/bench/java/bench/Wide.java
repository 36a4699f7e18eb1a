package bench;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.zip.ZipFile;

/** Runs every allocation site of a {@link WideJar}. The objects reach the heap, and die young. */
final class Wide {
  static volatile Object published;

  private final List<Consumer<Object[]>> parts = new ArrayList<>();

  @SuppressWarnings("unchecked")
  Wide(String jar) throws IOException, ReflectiveOperationException {
    ClassLoader loader = new URLClassLoader(new URL[] {new File(jar).toURI().toURL()});
    try (ZipFile zip = new ZipFile(jar)) {
      for (int i = 0; i < zip.size(); i++) {
        Class<?> part = loader.loadClass("wide.Part" + i);
        parts.add((Consumer<Object[]>) part.getConstructor().newInstance());
      }
    }
  }

  private long pass() {
    Object[] out = new Object[WideJar.SITES_PER_CLASS];
    published = out;
    for (Consumer<Object[]> part : parts) part.accept(out);
    return parts.size() * out.length;
  }

  /** Each site makes this many objects. */
  Workloads.Round repeating(int objects) {
    return () -> {
      long total = 0;
      for (int i = 0; i < objects; i++) total += pass();
      return total;
    };
  }

  /** Each site makes one object on each of this many threads, which stay alive. */
  Workloads.Round onThreads(int threads) {
    ExecutorService pool = Executors.newFixedThreadPool(threads, Workloads::daemon);
    CyclicBarrier oneTaskEach = new CyclicBarrier(threads);
    Callable<Long> task = () -> {
      long objects = pass();
      oneTaskEach.await();
      return objects;
    };
    return () -> {
      long total = 0;
      for (Future<Long> done : pool.invokeAll(Collections.nCopies(threads, task)))
        total += done.get();
      return total;
    };
  }
}

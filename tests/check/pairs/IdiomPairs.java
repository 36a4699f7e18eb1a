import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

/** Faults and correct idioms that differ in one detail. */
public class IdiomPairs {
  static final ThreadLocal<Object> context = new ThreadLocal<>();
  static final Set<String> lines = new HashSet<>();
  static final Set<String> admitted = new HashSet<>();
  static final Map<TimeUnit, String> units = new HashMap<>();
  static final List<Runnable> ticks = new ArrayList<>();

  static void badWrappedPool(Runnable task) {
    ExecutorService pool = Executors.newFixedThreadPool(2); // static: unstopped-executor
    Executors.unconfigurableExecutorService(pool).execute(task);
  }

  static void okPoolStopsItself(Runnable task) {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    pool.execute(() -> {
      try {
        task.run();
      } finally {
        pool.shutdown();
      }
    });
  }

  static void okThreadsTimeOut(Runnable task, BlockingQueue<Runnable> queue) {
    ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, TimeUnit.SECONDS, queue);
    pool.allowCoreThreadTimeOut(true);
    pool.execute(task);
  }

  static void okRangeOfConcurrentMap(ConcurrentSkipListMap<String, String> all) {
    SortedMap<String, String> head = all.headMap("m");
    for (String key : head.keySet()) head.remove(key);
  }

  static void badEveryLine(BufferedReader in) throws IOException {
    while (true) lines.add(in.readLine()); // static: only-grows
  }

  static void okEnumKeys(BlockingQueue<TimeUnit> queue) throws InterruptedException {
    while (true) units.put(queue.take(), "seen");
  }

  static void badNeverUnlocked(Lock lock, Runnable task) {
    lock.lock(); // static: unreleased-lock
    task.run();
  }

  static void okAllLocks(List<Lock> locks, Runnable task) {
    for (Lock lock : locks) lock.lock();
    try {
      task.run();
    } finally {
      for (Lock lock : locks) lock.unlock();
    }
  }

  static void badRemovedOnlyOnSuccess(Executor pool, Object value, Runnable task) {
    pool.execute(() -> {
      context.set(value); // static: thread-local
      task.run();
      context.remove();
    });
  }

  static int badOnlyReadFromList(File[] files) throws IOException {
    List<Reader> readers = new ArrayList<>();
    for (File file : files) readers.add(new FileReader(file)); // static: unclosed
    int sum = 0;
    for (Reader reader : readers) sum += reader.read();
    return sum;
  }

  static void okEachGivenAway(File file, Consumer<Reader> owner) throws IOException {
    for (Reader reader : List.of(new FileReader(file))) owner.accept(reader);
  }

  static void okOnlyAdmittedKeys(BlockingQueue<String> queue) throws InterruptedException {
    while (true) {
      String key = queue.take();
      if (lines.contains(key))
        admitted.add(key);
    }
  }

  static <T> T onlyDeclares(T value) throws IOException {
    return value;
  }

  static Reader okNothingIsThrown(File file) throws IOException {
    return onlyDeclares(new FileReader(file));
  }

  static byte[] okCompressedInMemory(byte[] data) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      OutputStream out = new java.util.zip.GZIPOutputStream(bytes);
      out.write(data);
      out.close();
    } catch (IOException e) {
      System.err.println(e);
    }
    return bytes.toByteArray();
  }

  static Object keyOf(String name) {
    return new ArrayList<>(List.of(name));
  }

  static String okKeyFromHelper(Map<Object, String> aliases, String name) {
    return aliases.get(keyOf(name));
  }

  static String okLeavesOnceRemoved(List<String> names) {
    for (String name : names) {
      if (name.isEmpty() && names.remove(name))
        return name;
    }
    return null;
  }

  static void okFlushedInTheFinally(File file, byte[] data) throws IOException {
    OutputStream out = new FileOutputStream(file);
    try {
      out.write(data);
    } finally {
      out.flush();
      out.close();
    }
  }

  static final class OkRunningState {
    private int state = 0x67452301;

    void update(int word) {
      state = state * 31 + word;
    }

    Object key() {
      return new javax.crypto.spec.SecretKeySpec(new byte[] {(byte) state}, "HmacSHA256");
    }
  }

  static final class OkSwappedOut implements Closeable {
    private final AtomicReference<Reader> reader = new AtomicReference<>();

    void open(File file) throws IOException {
      reader.set(new FileReader(file));
    }

    @Override
    public void close() throws IOException {
      reader.getAndSet(null).close();
    }
  }

  static final class BadTicker implements AutoCloseable {
    BadTicker() {
      ticks.add(this::tick); // static: listener
    }

    void tick() {}

    @Override
    public void close() {
      ticks.remove((Runnable) this::tick);
    }
  }
}

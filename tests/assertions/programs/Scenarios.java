import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntConsumer;
import weft.api.Memory;

/**
 * Scenarios for {@code assertNoLeak}. Each prints its name and its failure. One that leaks has a
 * line that ends in {@code // NAME: TEXT}, and its failure must name that line and have that text.
 */
public class Scenarios {
  static final class Item {}

  interface Handler {}

  static final class Wrapper implements Handler {
    final Handler inner;

    Wrapper(Handler inner) {
      this.inner = inner;
    }
  }

  static final class Service { final List<Item> seen = new ArrayList<>(); }

  static final class Page { String rendered; }

  static final Item SHARED = new Item();
  static final List<Item> ITEMS = new ArrayList<>();
  static final List<Item> ROOMY = new ArrayList<>(500);
  static final List<Item> RARE = new ArrayList<>();
  static final List<Item> ELSEWHERE = new ArrayList<>();
  static final List<Item> EVICTED = new ArrayList<>();
  static final List<Item> ACCEPTED = new ArrayList<>();
  static final List<Item> UNAWAITED = new ArrayList<>();
  static final List<Item> RANDOM = new ArrayList<>();
  static final List<Item[]> PAGES = new ArrayList<>();
  static final Map<Integer, Item> BROKEN = new HashMap<>();
  static final List<byte[]> HEAVY = new ArrayList<>();
  static final List<WeakReference<Item>> LISTENERS = new ArrayList<>();
  static final Map<Integer, List<Item>> BY_KEY = new HashMap<>();
  static final Map<Integer, Item> BESIDE = new HashMap<>();
  static final Set<Reference<Item>> UNPOLLED = new HashSet<>();
  static final ReferenceQueue<Item> NEVER_READ = new ReferenceQueue<>();
  static final StringBuilder LOG = new StringBuilder();
  static final ThreadLocal<List<Item>> PER_THREAD = ThreadLocal.withInitial(ArrayList::new);
  static final ExecutorService WORKER = Executors.newSingleThreadExecutor();
  static Handler handler;
  static Function<Object, Object> composed = Function.identity();

  static final Map<Integer, Item> BY_REMAINDER = new HashMap<>();
  static final Map<Integer, Item> BY_CHANCE = new HashMap<>();
  static final Map<Item, byte[]> WEAK = new WeakHashMap<>();
  static final Deque<Item> HISTORY = new ArrayDeque<>();
  static final List<Item> BATCH = new ArrayList<>();
  static final Map<Integer, Item> LRU = new LinkedHashMap<Integer, Item>() {
    @Override
    protected boolean removeEldestEntry(Map.Entry<Integer, Item> eldest) {
      return size() > 50_000;
    }
  };
  static int[] table;
  static volatile Object sink;

  public static void main(String[] args) throws Exception {
    // This thread is older than the agent.
    call(() -> WORKER.submit(() -> 0).get());
    leaking();
    sound();
    check("accepted", () -> Memory.assertNoLeak(() -> ACCEPTED.add(new Item()), "Scenarios.ACC*"));
    RuntimeException own = new IllegalStateException();
    int[] runs = {0};
    try {
      Memory.assertNoLeak(() -> {
        if (++runs[0] == 5)
          throw own;
      });
    } catch (IllegalStateException e) {
      System.out.println("== thrown\n" + (e == own) + " " + runs[0]);
    }
    System.exit(0);
  }

  static void leaking() {
    repeat("one", i -> ITEMS.add(new Item())); // one: held by Scenarios.ITEMS
    repeat("shared", i -> ROOMY.add(SHARED)); // shared: held by Scenarios.ROOMY
    repeat("rare", i -> {
      if (i % 10 == 0)
        RARE.add(new Item()); // rare: held by Scenarios.RARE
    });
    repeat("heavy", i -> HEAVY.add(new byte[1 << 20])); // heavy: 1.0 MiB a run
    HEAVY.clear();
    repeat("inner", i -> {
      List<Item> items = BY_KEY.computeIfAbsent(i % 40, key -> new ArrayList<>());
      items.add(new Item()); // inner: held by Scenarios.BY_KEY
    });
    repeat("weak", i -> LISTENERS.add(new WeakReference<>(new Item()))); // weak: LISTENERS
    repeat("queue", i -> {
      UNPOLLED.add(new WeakReference<>(new Item(), NEVER_READ)); // queue: UNPOLLED
    });
    repeat("buffer", i -> LOG.append("request")); // buffer: held by Scenarios.LOG
    repeat("wrapped", i -> handler = new Wrapper(handler)); // wrapped: Wrapper.inner
    repeat("composed", i -> composed = composed.andThen(x -> x)); // composed: Scenarios.composed
    repeat("local", i -> PER_THREAD.get().add(new Item())); // local: Thread.threadLocals
    Service service = new Service();
    repeat("captured", i -> service.seen.add(new Item())); // captured: Scenarios$Service.seen
    Runnable task = () -> ELSEWHERE.add(new Item()); // worker: Scenarios.lambda$leaking
    repeat("worker", i -> call(() -> WORKER.submit(task).get()));
    repeat("late", i -> {
      BESIDE.put(i % 300, SHARED);
      if (i >= 300)
        EVICTED.add(new Item()); // late: held by Scenarios.EVICTED
    });
    repeat("file", i -> {
      call(() -> new FileInputStream("/dev/zero").read()); // file: leaks descriptors: 1 a run
      sink = new byte[4 << 20];
    });
    Runnable later = () -> UNAWAITED.add(new Item()); // unawaited: Scenarios.UNAWAITED
    repeat("unawaited", i -> WORKER.execute(later));
    repeat("paged", i -> {
      if (i % 256 == 0)
        PAGES.add(new Item[256]);
      PAGES.get(i / 256)[i % 256] = new Item(); // paged: Scenarios.PAGES
    });
    repeat("broken", i -> {
      if (BROKEN.size() >= 100)
        BROKEN.remove(-i);
      BROKEN.put(i, new Item()); // broken: Scenarios.BROKEN
    });
    Random random = new Random(1);
    repeat("random", i -> {
      if (random.nextInt(4) == 0)
        RANDOM.add(new Item()); // random: Scenarios.RANDOM
    });
    ExecutorService cached = Executors.newCachedThreadPool();
    repeat("stuck", i -> cached.submit(Scenarios::hang)); // stuck: leaks threads: 1 a run
    cached.shutdownNow();
  }

  static void sound() {
    repeat("nothing", i -> sink = new byte[100]);
    repeat("lazy", i -> {
      if (i == 3)
        table = new int[1 << 20];
    });
    repeat("remainder", i -> BY_REMAINDER.put(i % 1000, new Item()));
    Random random = new Random(1);
    repeat("chance", i -> BY_CHANCE.put(random.nextInt(1000), new Item()));
    repeat("lru", i -> LRU.put(i, new Item()));
    repeat("history", i -> {
      HISTORY.addLast(new Item());
      if (HISTORY.size() > 20_000)
        HISTORY.removeFirst();
    });
    repeat("batch", i -> {
      BATCH.add(new Item());
      if (i % 700 == 699)
        BATCH.clear();
    });
    repeat("weakMap", i -> WEAK.put(new Item(), new byte[100]));
    repeat("threadLocals", i -> new ThreadLocal<Item>().set(new Item()));
    Page[] pages = new Page[100_000];
    for (int i = 0; i < pages.length; i++) pages[i] = new Page();
    repeat("fields", i -> pages[i % pages.length].rendered = "page " + i);
    OutputStream out = new BufferedOutputStream(new OutputStream() {
      @Override
      public void write(int b) {}
    });
    repeat("stream", i -> {
      try {
        out.write(new byte[3]);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    });
    repeat("closed", i -> call(() -> {
      try (FileInputStream in = new FileInputStream("/dev/zero")) {
        return in.read();
      }
    }));
    repeat("brief", i -> new Thread(() -> LockSupport.parkNanos(20_000_000)).start());
    ExecutorService pool = Executors.newFixedThreadPool(300);
    repeat("pool", i -> call(() -> pool.submit(() -> i).get()));
    pool.shutdown();
  }

  static Object hang() throws InterruptedException {
    Thread.sleep(Long.MAX_VALUE);
    return null;
  }

  static void call(Callable<?> work) {
    try {
      work.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static void repeat(String name, IntConsumer request) {
    int[] served = {0};
    check(name, () -> Memory.assertNoLeak(() -> request.accept(served[0]++)));
  }

  static void check(String name, Runnable assertion) {
    System.out.println("== " + name);
    try {
      assertion.run();
    } catch (AssertionError e) {
      System.out.println(e.getMessage());
    }
  }
}

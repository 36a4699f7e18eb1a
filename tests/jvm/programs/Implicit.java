import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Sites without a {@code new}, and calls whose results are not new. None counts twice. */
public final class Implicit implements Cloneable, Iterable<Object> {
  static final Iterator<Object> SHARED = Collections.emptyIterator();
  static final double[] NAMED = {0.0, -0.0, Double.NaN, 1 / 0.0, -1 / 0.0};
  static Object sink;

  static final class OwnTasks extends ThreadPoolExecutor {
    OwnTasks() {
      super(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Runnable task, T value) {
      return new FutureTask<>(task, value); // weft: new FutureTask allocated=300
    }
  }

  private Implicit() {}

  private Implicit(long unused, String ignored) {}

  @Override
  public Iterator<Object> iterator() {
    return SHARED;
  }

  static void lambdas(int i) {
    sink = (Supplier<Object>) () -> i; // weft: lambda Supplier allocated=3000 live~0
    sink = (Supplier<Object>) () -> null; // weft: lambda * allocated=0
    Supplier<Object> maker = Implicit::new; // weft: lambda Implicit allocated=3000 live~0
    sink = maker.get(); // weft: * Implicit allocated=0
    Function<Integer, StringBuilder> sized = StringBuilder::new; // weft: lambda * allocated=3000
    sink = sized.apply(1); // weft: * StringBuilder allocated=0
    ToLongFunction<String> unboxed = Integer::new; // weft: lambda Integer allocated=3000
    unboxed.applyAsLong("7");
    IntFunction<int[]> arrays = int[] ::new; // weft: array int[] allocated=3000
    sink = arrays.apply(2); // weft: * int[] allocated=0
  }

  static void boxes(int i) {
    sink = i; // weft: box Integer allocated=2872; indirect Integer allocated=0
    sink = (long) -i; // weft: box Long allocated=2871
    sink = (short) i; // weft: box Short allocated=2872
    sink = (char) i; // weft: box Character allocated=2872
    sink = (float) i; // weft: box Float allocated=3000
    sink = (double) i; // weft: box Double allocated=3000
    sink = (byte) i; // weft: box * allocated=0
    sink = i > 0; // weft: box * allocated=0
  }

  static void strings(int i, String text) {
    sink = text + i; // weft: concat String allocated=3000 live~0
    // Linking this call makes a few strings, and a sample may take one for many.
    sink = text.substring(1); // weft: factory String allocated=3000; indirect String allocated<999
    sink = text.substring(0); // weft: none
    sink = text.trim(); // weft: none
    sink = text.concat(""); // weft: none
    sink = text.split(","); // weft: factory String[] allocated=3000; indirect String[] allocated=0
    sink = text.toCharArray(); // weft: factory char[] allocated=3000; indirect char[] allocated=0
  }

  void copies(List<Object> list, Iterable<Object> own, Object[] array) throws Exception {
    sink = clone(); // weft: clone Implicit allocated=3000; indirect Implicit allocated=0
    sink = array.clone(); // weft: clone String[] allocated=3000; indirect String[] allocated=0
    sink = NAMED.clone(); // weft: clone double[] allocated=3000; indirect double[] allocated=0
    // weft: reflect Implicit allocated=3000; indirect Implicit allocated=0
    sink = Implicit.class.getDeclaredConstructor(long.class, String.class).newInstance(1, "");
    sink = Array.newInstance(long.class, 3); // weft: reflect long[] allocated=3000
    // weft: factory String[] allocated=3000; indirect String[] allocated=0
    sink = Arrays.copyOf(array, 9);
    sink = ByteBuffer.allocate(8); // weft: factory HeapByteBuffer allocated=3000
    sink = list.iterator(); // weft: factory Itr allocated=3000; indirect Itr allocated=0
    sink = own.iterator(); // weft: none
  }

  static void tasks() {
    ScheduledExecutorService timer = new ScheduledThreadPoolExecutor(1);
    ExecutorService pool = Executors.newFixedThreadPool(1);
    ExecutorService own = new OwnTasks();
    CompletableFuture<Object> done = CompletableFuture.completedFuture(1);
    Runnable nothing = () -> {};
    for (int i = 0; i < 300; i++) {
      // weft: factory ScheduledFutureTask allocated=300; indirect ScheduledFutureTask allocated=0
      timer.schedule(nothing, 1, TimeUnit.HOURS);
      // weft: factory FutureTask allocated=300; indirect FutureTask allocated=0
      pool.submit(nothing);
      own.submit(nothing); // weft: * FutureTask allocated=0
      sink = done.thenRun(nothing); // weft: factory CompletableFuture allocated=300
      sink = Instant.now(); // weft: factory Instant allocated=300; indirect Instant allocated<9
    }
    for (ExecutorService service : Arrays.asList(timer, pool, own)) service.shutdownNow();
  }

  /** The JDK may answer these with constants, so the program counts the distinct results. */
  static int distinctNumerals() {
    Object[] made = new Object[100];
    for (int i = 0; i < made.length; i++) made[i] = "" + NAMED[i % NAMED.length];
    int fresh = 0;
    for (Object one : made) {
      int same = 0;
      for (Object other : made) same += one == other ? 1 : 0;
      fresh += same == 1 ? 1 : 0;
    }
    return fresh;
  }

  public static void main(String[] args) throws Exception {
    sink = Instant.now(); // Its class makes a few, and a sample of one would stand for dozens.
    Implicit implicit = new Implicit();
    for (int i = 0; i < 3000; i++) {
      lambdas(i);
      boxes(i);
      strings(i, "a,b");
      implicit.copies(new ArrayList<>(), implicit, args);
    }
    tasks();
    sink = null;
    System.out.println("numerals " + distinctNumerals());
  }
}

import com.codahale.metrics.*;
import java.io.*;
import java.lang.invoke.MethodType;
import java.lang.ref.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.sql.Driver;
import java.sql.DriverManager;
import java.util.*;
import java.util.Timer;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.logging.*;
import java.util.stream.*;
import java.util.zip.*;
import javax.management.*;

/** Real objects of the JDK's classes, made anew for each call, as receivers and as arguments. */
public final class Samples {
  public interface ItemMBean {}

  /** An entry that every collection and an MBean server accept. */
  public static final class Item implements Delayed, Serializable, ItemMBean {
    private static final long serialVersionUID = 1;
    final int id;
    boolean hashed;

    Item(int id) {
      this.id = id;
    }
    public long getDelay(TimeUnit unit) {
      return 0;
    }
    public int compareTo(Delayed other) {
      return id - ((Item) other).id;
    }
    public boolean equals(Object other) {
      return other instanceof Item && id == ((Item) other).id;
    }
    public int hashCode() {
      hashed = true;
      return id;
    }
  }

  static final Map<Callable<?>, Class<?>> POOL = new LinkedHashMap<>();
  private static final List<Callable<?>> OBJECTS = Arrays.asList(()
                                                                     -> new Item(20),
      ()
          -> new Item(21),
      () -> new Item(25), () -> new String("1"), () -> new Object[] {new Item(1), new Item(2)});
  private static final List<Object> alive = new ArrayList<>();
  private static final List<Runnable> releases = new ArrayList<>();
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final Handler HANDLER = new StreamHandler();
  private static int files;

  static void fillPool() {
    String collections =
        "ArrayList LinkedList Vector Stack ArrayDeque PriorityQueue HashSet LinkedHashSet "
        + "TreeSet HashMap LinkedHashMap TreeMap Hashtable IdentityHashMap WeakHashMap";
    for (String name : collections.split(" ")) add(() -> fill(create("java.util." + name)));
    collections =
        "ConcurrentHashMap ConcurrentSkipListMap ConcurrentSkipListSet ConcurrentLinkedDeque "
        + "ConcurrentLinkedQueue CopyOnWriteArrayList CopyOnWriteArraySet DelayQueue LinkedBlockingDeque "
        + "LinkedBlockingQueue LinkedTransferQueue PriorityBlockingQueue";
    for (String name : collections.split(" "))
      add(() -> fill(create("java.util.concurrent." + name)));
    add(()
            -> fill(new ArrayBlockingQueue<>(16)),
        ()
            -> fill(ConcurrentHashMap.newKeySet()),
        ArrayList::new, HashMap::new,
        ()
            -> put(put(new ArrayList<>(), 20), 25),
        ()
            -> put(new TreeMap<>(), 25),
        ()
            -> EnumSet.of(TimeUnit.MILLISECONDS, TimeUnit.DAYS),
        ()
            -> new EnumMap<>(Collections.singletonMap(TimeUnit.MILLISECONDS, new Item(1))),
        ()
            -> with(new Properties(), it -> it.setProperty("1", "one")),
        ()
            -> List.class.getMethod("of", Object.class).invoke(null, new Item(20)),
        ()
            -> with(list().listIterator(), Iterator::next),
        ()
            -> with(fill(new LinkedList<>()).listIterator(), Iterator::next),
        ()
            -> with(fill(new HashSet<>()).iterator(), Iterator::next),
        ()
            -> fill(new Vector<>()).elements(),
        ()
            -> fill(new HashMap<>()).entrySet().iterator().next(),
        ()
            -> list().stream(),
        ()
            -> IntStream.of(1, 2),
        ()
            -> LongStream.of(1),
        ()
            -> DoubleStream.of(1),
        ()
            -> Set.class.getMethod("of").invoke(null),
        ()
            -> Map.class.getMethod("of").invoke(null),
        ()
            -> Optional.of(new Item(1)),
        Optional::empty,
        ()
            -> new AtomicReferenceArray<>(2),
        AtomicReference::new,
        ()
            -> new WeakReference<>(item(1)),
        () -> new SoftReference<>(item(1)), () -> new PhantomReference<>(item(1), null));

    for (Object value : new Object[] {0, 1, 2, 8, 0L, 1L, true, false, 'a', (byte) '1', (byte) 'A',
             (short) 1, 1f, 1.0, 'b', (short) 2, 2f, 2.0, Object.class, TimeUnit.MILLISECONDS,
             TimeUnit.MICROSECONDS, Locale.ROOT, StandardCharsets.UTF_8, ByteOrder.BIG_ENDIAN,
             java.math.BigInteger.TEN, Base64.getDecoder(), Base64.getEncoder(),
             Runtime.getRuntime(), HANDLER, Thread.currentThread().getThreadGroup(),
             new InetSocketAddress(LOOPBACK, 0)})
      add(() -> value);
    for (String text : new String[] {"1", "UTF-8", ""}) add(() -> new String(text));
    add(()
            -> new StringBuilder("abc"),
        ()
            -> new StringBuffer("abc"),
        ()
            -> ByteBuffer.allocate(16).mark(),
        ()
            -> CharBuffer.allocate(16).mark(),
        ()
            -> IntBuffer.allocate(16).mark(),
        ()
            -> new Random(1),
        java.security.SecureRandom::new, AtomicInteger::new, AtomicLong::new, Date::new,
        Exception::new,
        ()
            -> java.util.regex.Pattern.compile("1"),
        () -> Class.forName("java.util.HexFormat").getMethod("of").invoke(null));

    add(()
            -> input("a: b\n".getBytes()),
        ()
            -> input(written(out -> new GZIPOutputStream(out).close())),
        ()
            -> input(written(out -> new ObjectOutputStream(out).close())),
        ()
            -> input(written(
                out -> with(new Properties(), it -> it.setProperty("a", "b")).storeToXML(out, ""))),
        ()
            -> input(
                written(out -> with(new ZipOutputStream(out), Samples::writeBadManifest).close())),
        ()
            -> new ByteArrayInputStream(new byte[4]),
        ()
            -> new StringReader("a: b\n"),
        ()
            -> new Scanner("1 2"),
        ()
            -> with(new ByteArrayOutputStream(), it -> it.write(1)),
        ()
            -> new CharArrayWriter().append('a'),
        StringWriter::new,
        ()
            -> new BufferedWriter(new StringWriter()),
        ()
            -> new PrintWriter(file()),
        ()
            -> new PrintStream(file()),
        java.util.Formatter::new,
        ()
            -> with(new ObjectOutputStream(new ByteArrayOutputStream()),
                it -> it.writeObject(new Item(1))),
        Deflater::new, Inflater::new, CRC32::new, javax.crypto.NullCipher::new,
        ()
            -> MessageDigest.getInstance("SHA-256"),
        java.util.jar.Manifest::new, StandardCharsets.UTF_8::newDecoder,
        StandardCharsets.UTF_8::newEncoder, Samples::file,
        ()
            -> new FileInputStream(file()),
        ()
            -> new FileOutputStream(file()),
        ()
            -> new FileInputStream(file()).getFD(),
        ()
            -> new RandomAccessFile(file(), "rw"),
        ()
            -> new RandomAccessFile(file(), "rw").getChannel(),
        Samples::socket, SocketChannel::open, ServerSocketChannel::open, DatagramChannel::open,
        Selector::open);

    add(()
            -> new Thread(task()),
        ()
            -> with(new Thread(task()), Runtime.getRuntime()::addShutdownHook),
        ()
            -> new FutureTask<>(task(), 1),
        ()
            -> Executors.callable(task()),
        ()
            -> ForkJoinTask.adapt(task()),
        ()
            -> timerTask(task()),
        ()
            -> busy(Executors.newFixedThreadPool(1)),
        ()
            -> busy(new ScheduledThreadPoolExecutor(1)),
        ()
            -> busy(new ForkJoinPool(1)),
        ()
            -> with(new Timer(true), Samples::occupy),
        ()
            -> CompletableFuture.completedFuture(new Item(1)),
        Samples::pending,
        ()
            -> with(new ReentrantLock(), Lock::lock),
        ()
            -> with(new ReentrantReadWriteLock().writeLock(), Lock::lock),
        ThreadLocal::new, () -> with(new ThreadLocal<>(), it -> it.set(new Item(1))));

    add(()
            -> Spy.of(Driver.class, true),
        ()
            -> with(Spy.of(Driver.class, true), DriverManager::registerDriver),
        ()
            -> with(Logger.getAnonymousLogger(), it -> it.addHandler(HANDLER)),
        ()
            -> with(MBeanServerFactory.newMBeanServer(),
                it -> it.registerMBean(new Item(1), new ObjectName("a:b=1"))),
        ()
            -> new ObjectName("a:b=1"),
        ()
            -> new ObjectName("a:b=2"),
        StreamHandler::new, Counter::new, () -> with(new MetricRegistry(), it -> it.counter("1")));
  }

  static List<Callable<?>> instancesOf(Class<?> type) {
    List<Callable<?>> makers = new ArrayList<>(POOL.keySet());
    makers.removeIf(maker -> type == null || !type.isAssignableFrom(POOL.get(maker)));
    return makers;
  }

  /** A static method and a constructor have one, which is null. */
  static List<Callable<?>> receivers(Class<?> owner, Executable method) {
    if (Modifier.isStatic(method.getModifiers())
        || method instanceof Constructor && !Modifier.isAbstract(owner.getModifiers()))
      return Collections.nCopies(
          Modifier.isPublic(owner.getModifiers()) && method.getDeclaringClass() == owner ? 1 : 0,
          () -> null);
    List<Callable<?>> makers = instancesOf(owner);
    makers.removeIf(maker -> POOL.get(maker) != owner || !Modifier.isPublic(method.getModifiers()));
    return makers;
  }

  static List<Callable<?>> arguments(Class<?> type) {
    if (type == Object.class)
      return OBJECTS;
    if (type.isArray())
      return Collections.singletonList(() -> array(type.getComponentType()));
    List<Callable<?>> makers = instancesOf(MethodType.methodType(type).wrap().returnType());
    boolean function = type.isAnnotationPresent(FunctionalInterface.class)
        || makers.isEmpty() && type.isInterface() && !AutoCloseable.class.isAssignableFrom(type);
    return function ? Arrays.asList(() -> Spy.of(type, true), () -> Spy.of(type, false)) : makers;
  }

  /** Undoes what the last call did to the JVM. */
  static void reset() {
    alive.clear();
    System.setProperty("1", "one");
    System.clearProperty("UTF-8");
  }

  /** Until this is called, pools and timers are busy and futures pending, so tasks stay queued. */
  static void release() {
    releases.forEach(Runnable::run);
    releases.clear();
  }

  @SuppressWarnings("unchecked")
  static <T> T put(T it, int id) {
    if (it instanceof Map)
      ((Map<Object, Object>) it).put(item(id), item(id + 1));
    else
      ((Collection<Object>) it).add(item(id));
    return it;
  }

  static TimerTask schedule(Timer timer, Runnable task) throws Exception {
    return with(timerTask(task), it -> timer.schedule(it, 0));
  }

  private interface Step<T> {
    void take(T it) throws Exception;
  }

  private static <T> T with(T it, Step<T> step) throws Exception {
    step.take(it);
    return it;
  }

  private static void add(Callable<?>... makers) {
    for (Callable<?> maker : makers) {
      try {
        Object sample = maker.call();
        POOL.put(maker, sample.getClass());
        release();
        Resources.dispose(sample);
      } catch (ClassNotFoundException | NoSuchMethodException e) {
        // It came with a later JDK.
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private static Object create(String name) throws Exception {
    return Class.forName(name).getConstructor().newInstance();
  }

  private static Item item(int id) {
    Item item = new Item(id);
    alive.add(item);
    return item;
  }

  private static <T> T fill(T it) {
    return put(put(put(it, 10), 20), 30);
  }

  private static List<Object> list() {
    return fill(new ArrayList<>());
  }

  private static Object array(Class<?> component) throws Exception {
    List<Callable<?>> makers = arguments(component);
    Object array = Array.newInstance(component,
        makers.isEmpty()                ? 0
            : component == Object.class ? 3
                                        : 4);
    for (int i = 0; i < Array.getLength(array); i++)
      Array.set(array, i, makers.get(i % makers.size()).call());
    return array;
  }

  private static InputStream input(byte[] bytes) {
    return new BufferedInputStream(new ByteArrayInputStream(bytes), 64);
  }

  private static byte[] written(Step<ByteArrayOutputStream> step) throws Exception {
    return with(new ByteArrayOutputStream(), step).toByteArray();
  }

  private static void writeBadManifest(ZipOutputStream zip) throws IOException {
    zip.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
    zip.write("bad\n".getBytes());
  }

  private static File file() throws IOException {
    File file = new File(System.getProperty("java.io.tmpdir"), "sample" + files++);
    return Files.write(file.toPath(), "a: b\n".getBytes()).toFile();
  }

  private static Socket socket() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK)) {
      return new Socket(LOOPBACK, server.getLocalPort());
    }
  }

  private static Runnable task() {
    return Spy.of(Runnable.class, true);
  }

  private static TimerTask timerTask(Runnable task) {
    return new TimerTask() {
      public void run() {
        task.run();
      }
    };
  }

  private static <T extends Executor> T busy(T executor) {
    Semaphore started = new Semaphore(0), gate = new Semaphore(0);
    releases.add(gate::release);
    executor.execute(() -> {
      started.release();
      gate.acquireUninterruptibly();
    });
    started.acquireUninterruptibly();
    return executor;
  }

  private static void occupy(Timer timer) throws Exception {
    busy(task -> timer.schedule(timerTask(task), 0));
    schedule(timer, () -> {}).cancel();
  }

  private static Object pending() {
    CompletableFuture<Object> future = new CompletableFuture<>();
    future.thenRun(() -> {});
    releases.add(() -> future.complete(1));
    return future;
  }
}

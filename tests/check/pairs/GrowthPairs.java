import com.sun.net.httpserver.*;
import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** Long-lived collections that repeated code adds to, and that nothing empties or bounds. */
public class GrowthPairs {
  record Order(String id, String customer, Kind kind, long cents) {}

  enum Kind { SALE, REFUND, EXCHANGE }

  static final class BadAccessLog implements HttpHandler {
    private static final List<String> LINES = new CopyOnWriteArrayList<>();

    @Override
    public void handle(HttpExchange exchange) throws IOException {
      try (exchange) {
        LINES.add(Instant.now() + " " + exchange.getRequestURI()); // static: only-grows
        exchange.sendResponseHeaders(204, -1);
      }
    }
  }

  static final class OkAccessLog implements HttpHandler {
    private static final Deque<String> LINES = new ConcurrentLinkedDeque<>();

    @Override
    public void handle(HttpExchange exchange) throws IOException {
      try (exchange) {
        LINES.addLast(Instant.now() + " " + exchange.getRequestURI());
        while (LINES.size() > 1000) LINES.pollFirst();
        exchange.sendResponseHeaders(204, -1);
      }
    }
  }

  static final class BadSessions {
    private static final Map<UUID, Instant> SESSIONS = new ConcurrentHashMap<>();

    static void install(HttpServer server) {
      server.createContext("/login", exchange -> {
        SESSIONS.put(UUID.randomUUID(), Instant.now()); // static: only-grows
        exchange.close();
      });
    }
  }

  static final class OkSessions {
    private static final Map<UUID, Instant> SESSIONS = new ConcurrentHashMap<>();

    static void install(HttpServer server, ScheduledExecutorService timer) {
      server.createContext("/login", exchange -> {
        SESSIONS.put(UUID.randomUUID(), Instant.now());
        exchange.close();
      });
      timer.scheduleWithFixedDelay(OkSessions::expire, 1, 1, TimeUnit.MINUTES);
    }

    private static void expire() {
      Instant oldest = Instant.now().minusSeconds(1800);
      SESSIONS.values().removeIf(started -> started.isBefore(oldest));
    }
  }

  private static String render(String query) {
    return "<p>" + query + "</p>";
  }

  static final class BadPageCache implements HttpHandler {
    private static final Map<String, String> PAGES = new LinkedHashMap<>(16, 0.75f, true);

    private static synchronized String page(String query) {
      return PAGES.computeIfAbsent(query, GrowthPairs::render); // static: only-grows
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
      try (exchange) {
        exchange.sendResponseHeaders(200, page(exchange.getRequestURI().getQuery()).length());
      }
    }
  }

  static final class OkPageCache implements HttpHandler {
    private static final Map<String, String> PAGES = new LinkedHashMap<>(16, 0.75f, true) {
      private static final long serialVersionUID = 1;

      @Override
      protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
        return size() > 500;
      }
    };

    private static synchronized String page(String query) {
      return PAGES.computeIfAbsent(query, GrowthPairs::render);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
      try (exchange) {
        exchange.sendResponseHeaders(200, page(exchange.getRequestURI().getQuery()).length());
      }
    }
  }

  static final class BadPeers {
    private final List<SocketAddress> peers = new ArrayList<>();

    void serve(ServerSocket server) throws IOException {
      while (!server.isClosed()) {
        try (Socket client = server.accept()) {
          peers.add(client.getRemoteSocketAddress()); // static: only-grows
          client.getOutputStream().write(peers.size());
        }
      }
    }
  }

  static final class OkPeers {
    private final List<SocketAddress> peers = new ArrayList<>();

    void serve(ServerSocket server) throws IOException {
      while (!server.isClosed()) {
        try (Socket client = server.accept()) {
          if (peers.size() < 100)
            peers.add(client.getRemoteSocketAddress());
          client.getOutputStream().write(peers.size());
        }
      }
    }
  }

  static void badBatch(BlockingQueue<Order> orders, PrintStream out) throws InterruptedException {
    List<Order> batch = new ArrayList<>();
    while (true) {
      batch.add(orders.take()); // static: only-grows
      if (orders.isEmpty())
        out.println(batch);
    }
  }

  static void okBatch(BlockingQueue<Order> orders, PrintStream out) throws InterruptedException {
    List<Order> batch = new ArrayList<>();
    while (true) {
      batch.add(orders.take());
      if (orders.isEmpty()) {
        out.println(batch);
        batch = new ArrayList<>();
      }
    }
  }

  static final class BadTotals {
    private final Map<String, Long> cents = new HashMap<>();

    void consume(BlockingQueue<Order> orders) throws InterruptedException {
      for (;;) {
        Order order = orders.take();
        cents.merge(order.id(), order.cents(), Long::sum); // static: only-grows
      }
    }
  }

  static final class OkTotals {
    private final Map<Kind, Long> cents = new HashMap<>();

    void consume(BlockingQueue<Order> orders) throws InterruptedException {
      for (;;) {
        Order order = orders.take();
        cents.merge(order.kind(), order.cents(), Long::sum);
      }
    }
  }

  static final class BadSampler {
    private final Queue<Long> samples = new ConcurrentLinkedQueue<>();

    void start(ScheduledExecutorService timer) {
      timer.scheduleAtFixedRate(this::sample, 0, 1, TimeUnit.SECONDS);
    }

    private void sample() {
      samples.offer(Runtime.getRuntime().freeMemory()); // static: only-grows
    }

    void report(PrintStream out) {
      for (Long sample : samples) out.println(sample);
    }
  }

  static final class OkSampler {
    private final Queue<Long> samples = new ConcurrentLinkedQueue<>();

    void start(ScheduledExecutorService timer, PrintStream out) {
      timer.scheduleAtFixedRate(this::sample, 0, 1, TimeUnit.SECONDS);
      timer.scheduleAtFixedRate(() -> report(out), 1, 1, TimeUnit.MINUTES);
    }

    private void sample() {
      samples.offer(Runtime.getRuntime().freeMemory());
    }

    void report(PrintStream out) {
      for (Long sample; (sample = samples.poll()) != null;) out.println(sample);
    }
  }

  static final class BadSnapshots {
    private static final Map<Long, Properties> BY_TIME = new ConcurrentSkipListMap<>();

    static void start(Timer timer, Properties live) {
      TimerTask snapshot = new TimerTask() {
        @Override
        public void run() {
          BY_TIME.put(System.currentTimeMillis(), (Properties) live.clone()); // static: only-grows
        }
      };
      timer.schedule(snapshot, 0, 10_000);
    }
  }

  static final class OkSnapshots {
    private static final NavigableMap<Long, Properties> BY_TIME = new ConcurrentSkipListMap<>();

    static void start(Timer timer, Properties live) {
      TimerTask snapshot = new TimerTask() {
        @Override
        public void run() {
          long now = System.currentTimeMillis();
          BY_TIME.put(now, (Properties) live.clone());
          BY_TIME.headMap(now - 3_600_000).clear();
        }
      };
      timer.schedule(snapshot, 0, 10_000);
    }
  }

  static final class BadShutdownHook implements HttpHandler {
    @Override
    public void handle(HttpExchange exchange) throws IOException {
      try (exchange) {
        File spool = Files.createTempFile("upload", null).toFile();
        Runtime.getRuntime().addShutdownHook(new Thread(spool::delete)); // static: only-grows
        Files.write(spool.toPath(), exchange.getRequestBody().readAllBytes());
      }
    }
  }

  static final class OkShutdownHook implements HttpHandler {
    @Override
    public void handle(HttpExchange exchange) throws IOException {
      try (exchange) {
        File spool = Files.createTempFile("upload", null).toFile();
        Thread cleanUp = new Thread(spool::delete);
        Runtime.getRuntime().addShutdownHook(cleanUp);
        try {
          Files.write(spool.toPath(), exchange.getRequestBody().readAllBytes());
        } finally {
          spool.delete();
          Runtime.getRuntime().removeShutdownHook(cleanUp);
        }
      }
    }
  }

  record Receipt(Order order, Instant issued) {}

  static final class BadWeakReceipts {
    private final Map<Order, Receipt> receipts = new WeakHashMap<>();

    void consume(BlockingQueue<Order> orders) throws InterruptedException {
      while (true) {
        Order order = orders.take();
        receipts.put(order, new Receipt(order, Instant.now())); // static: only-grows
      }
    }
  }

  static final class OkWeakReceipts {
    private final Map<Order, Instant> receipts = new WeakHashMap<>();

    void consume(BlockingQueue<Order> orders) throws InterruptedException {
      while (true) {
        Order order = orders.take();
        receipts.put(order, Instant.now());
      }
    }
  }

  static final class BadPending {
    private final Map<String, Order> pending = new ConcurrentHashMap<>();

    void dispatch(BlockingQueue<Order> orders, Executor workers) throws InterruptedException {
      while (true) {
        Order order = orders.take();
        pending.put(order.id(), order); // static: only-grows
        workers.execute(() -> System.out.println(pending.get(order.id())));
      }
    }
  }

  static final class OkPending {
    private final Map<String, Order> pending = new ConcurrentHashMap<>();

    void dispatch(BlockingQueue<Order> orders, Executor workers) throws InterruptedException {
      while (true) {
        Order order = orders.take();
        pending.put(order.id(), order);
        workers.execute(() -> System.out.println(pending.remove(order.id())));
      }
    }
  }

  static void badFutures(BlockingQueue<Runnable> jobs, ExecutorService pool) throws Exception {
    List<Future<?>> started = new LinkedList<>();
    while (true) {
      started.add(pool.submit(jobs.take())); // static: only-grows
      System.out.println(started.stream().filter(job -> !job.isDone()).count());
    }
  }

  static void okFutures(BlockingQueue<Runnable> jobs, ExecutorService pool) throws Exception {
    List<Future<?>> started = new LinkedList<>();
    while (true) {
      started.add(pool.submit(jobs.take()));
      for (Iterator<Future<?>> each = started.iterator(); each.hasNext();) {
        if (each.next().isDone())
          each.remove();
      }
      System.out.println(started.size());
    }
  }

  static final class BadHitCounts implements HttpHandler {
    private static final Map<String, LongAdder> HITS = new ConcurrentHashMap<>();

    @Override
    public void handle(HttpExchange exchange) {
      String target = exchange.getRequestURI().toString();
      HITS.computeIfAbsent(target, key -> new LongAdder()).increment(); // static: only-grows
      exchange.close();
    }
  }

  static final class OkHitCounts implements HttpHandler {
    private static final Map<String, LongAdder> HITS = new ConcurrentHashMap<>();

    @Override
    public void handle(HttpExchange exchange) {
      String kind = exchange.getRequestMethod().equals("GET") ? "read" : "write";
      HITS.computeIfAbsent(kind, key -> new LongAdder()).increment();
      exchange.close();
    }
  }

  static final class BadRules {
    private static final List<String> RULES = new CopyOnWriteArrayList<>();

    static void start(ScheduledExecutorService timer, Properties settings) {
      timer.scheduleWithFixedDelay(() -> load(settings), 0, 30, TimeUnit.SECONDS);
    }

    private static void load(Properties settings) {
      RULES.addAll(settings.stringPropertyNames()); // static: only-grows
    }
  }

  // Filled once, and only read by the code that repeats.
  static final class OkRules {
    private static final List<String> RULES = new CopyOnWriteArrayList<>();

    static void start(ScheduledExecutorService timer, Properties settings) {
      for (String name : settings.stringPropertyNames()) RULES.add(name);
      timer.scheduleWithFixedDelay(() -> System.out.println(RULES), 0, 30, TimeUnit.SECONDS);
    }
  }

  static final class BadAudit {
    private final Trail trail = new Trail();

    static final class Trail {
      private final List<String> entries = new ArrayList<>();

      void note(String entry) {
        entries.add(entry); // static: only-grows
      }
    }

    void consume(BlockingQueue<Order> orders) throws InterruptedException {
      while (!Thread.currentThread().isInterrupted()) trail.note(orders.take().id());
    }
  }

  // Each order has a trail of its own, which goes with it.
  static final class OkAudit {
    static final class Trail {
      private final List<String> entries = new ArrayList<>();

      void note(String entry) {
        entries.add(entry);
      }
    }

    void consume(BlockingQueue<Order> orders) throws InterruptedException {
      while (!Thread.currentThread().isInterrupted()) {
        Trail trail = new Trail();
        trail.note(orders.take().id());
        System.out.println(trail.entries);
      }
    }
  }

  static final class BadOutbox implements HttpHandler {
    private static final BlockingQueue<URI> EVENTS = new LinkedBlockingQueue<>();

    @Override
    public void handle(HttpExchange exchange) {
      EVENTS.offer(exchange.getRequestURI()); // static: only-grows
      exchange.close();
    }
  }

  static final class OkOutbox implements HttpHandler {
    private static final BlockingQueue<URI> EVENTS = new LinkedBlockingQueue<>(256);

    @Override
    public void handle(HttpExchange exchange) {
      EVENTS.offer(exchange.getRequestURI());
      exchange.close();
    }
  }

  static void badSeenPackets(DatagramSocket socket) throws IOException {
    Set<String> seen = new HashSet<>();
    DatagramPacket packet = new DatagramPacket(new byte[512], 512);
    while (true) {
      socket.receive(packet);
      String id = HexFormat.of().formatHex(packet.getData(), 0, 16);
      if (seen.add(id)) // static: only-grows
        System.out.println(id);
    }
  }

  // The loop ends with its input, and the set is the result.
  static Set<String> okSeenPackets(BufferedReader capture) throws IOException {
    Set<String> seen = new HashSet<>();
    while (true) {
      String id = capture.readLine();
      if (id == null)
        return seen;
      if (seen.add(id))
        System.out.println(id);
    }
  }

  // The last pair shares these maps on purpose. Signing out forgets the second.
  private static final Map<String, Instant> SIGNED_IN = new ConcurrentHashMap<>();
  private static final Map<String, Headers> FIRST_HEADERS = new ConcurrentHashMap<>();

  static void badSignIn(HttpServer server) {
    server.createContext("/in", exchange -> {
      String token = UUID.randomUUID().toString();
      SIGNED_IN.put(token, Instant.now());
      FIRST_HEADERS.put(token, exchange.getRequestHeaders()); // static: only-grows
      exchange.getResponseHeaders().set("Token", token);
      exchange.close();
    });
  }

  static void okSignIn(HttpServer server) {
    server.createContext("/guest", exchange -> {
      String token = UUID.randomUUID().toString();
      SIGNED_IN.put(token, Instant.now());
      exchange.getResponseHeaders().set("Token", token);
      exchange.close();
    });
    server.createContext("/out", exchange -> {
      SIGNED_IN.remove(exchange.getRequestHeaders().getFirst("Token"));
      exchange.close();
    });
  }
}

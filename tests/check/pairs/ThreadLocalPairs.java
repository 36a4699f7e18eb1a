import com.sun.net.httpserver.*;
import java.io.IOException;
import java.text.SimpleDateFormat;
import java.util.*;
import java.util.concurrent.*;

/** Values that stay on a pooled thread after the task or request that set them. */
public class ThreadLocalPairs {
  static final class BadTenantTask {
    static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    static void runAs(ExecutorService pool, String tenant, Runnable job) {
      pool.execute(() -> {
        TENANT.set(tenant); // static: thread-local
        job.run();
      });
    }
  }

  static final class OkTenantTask {
    static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    static void runAs(ExecutorService pool, String tenant, Runnable job) {
      pool.execute(() -> {
        TENANT.set(tenant);
        try {
          job.run();
        } finally {
          TENANT.remove();
        }
      });
    }
  }

  static final class BadUserHandler implements HttpHandler {
    static final ThreadLocal<HttpPrincipal> USER = new ThreadLocal<>();

    @Override
    public void handle(HttpExchange exchange) throws IOException {
      try (exchange) {
        USER.set(exchange.getPrincipal()); // static: thread-local
        exchange.sendResponseHeaders(USER.get() == null ? 401 : 204, -1);
      }
    }
  }

  static final class OkUserHandler implements HttpHandler {
    static final ThreadLocal<HttpPrincipal> USER = new ThreadLocal<>();

    @Override
    public void handle(HttpExchange exchange) throws IOException {
      try (exchange) {
        USER.set(exchange.getPrincipal());
        exchange.sendResponseHeaders(USER.get() == null ? 401 : 204, -1);
      } finally {
        USER.remove();
      }
    }
  }

  static final class BadTraceFilter extends Filter {
    private static final ThreadLocal<String> TRACE = new ThreadLocal<>();

    static void bind(String id) {
      TRACE.set(id); // static: thread-local
    }

    @Override
    public void doFilter(HttpExchange exchange, Chain chain) throws IOException {
      bind(exchange.getRequestHeaders().getFirst("X-Trace"));
      chain.doFilter(exchange);
    }

    @Override
    public String description() {
      return "trace " + TRACE.get();
    }
  }

  static final class OkTraceFilter extends Filter {
    private static final ThreadLocal<String> TRACE = new ThreadLocal<>();

    static void bind(String id) {
      TRACE.set(id);
    }

    static void unbind() {
      TRACE.remove();
    }

    @Override
    public void doFilter(HttpExchange exchange, Chain chain) throws IOException {
      bind(exchange.getRequestHeaders().getFirst("X-Trace"));
      try {
        chain.doFilter(exchange);
      } finally {
        unbind();
      }
    }

    @Override
    public String description() {
      return "trace " + TRACE.get();
    }
  }

  static final class BadPropagated {
    static final ThreadLocal<Locale> LOCALE = new ThreadLocal<>();

    static <T> Future<T> submit(ExecutorService pool, Callable<T> job) {
      Locale callers = LOCALE.get();
      return pool.submit(() -> {
        LOCALE.set(callers); // static: thread-local
        return job.call();
      });
    }
  }

  static final class OkPropagated {
    static final ThreadLocal<Locale> LOCALE = new ThreadLocal<>();

    static <T> Future<T> submit(ExecutorService pool, Callable<T> job) {
      Locale callers = LOCALE.get();
      return pool.submit(() -> {
        Locale previous = LOCALE.get();
        LOCALE.set(callers);
        try {
          return job.call();
        } finally {
          LOCALE.set(previous);
        }
      });
    }
  }

  static final class BadUpload {
    static final ThreadLocal<byte[]> BODY = new ThreadLocal<>();

    static void install(HttpServer server) {
      server.createContext("/upload", exchange -> {
        try (exchange) {
          BODY.set(exchange.getRequestBody().readAllBytes()); // static: thread-local
          exchange.sendResponseHeaders(BODY.get().length == 0 ? 400 : 204, -1);
        }
      });
    }
  }

  // One scratch buffer for each thread, kept on purpose.
  static final class OkUpload {
    static final ThreadLocal<byte[]> SCRATCH = new ThreadLocal<>();

    static void install(HttpServer server) {
      server.createContext("/upload", exchange -> {
        try (exchange) {
          byte[] scratch = SCRATCH.get();
          if (scratch == null) {
            scratch = new byte[8192];
            SCRATCH.set(scratch);
          }
          exchange.sendResponseHeaders(exchange.getRequestBody().read(scratch) < 0 ? 400 : 204, -1);
        }
      });
    }
  }

  static final class BadBatchJob implements Runnable {
    static final ThreadLocal<List<String>> BATCH = new ThreadLocal<>();
    private final List<String> rows;

    BadBatchJob(List<String> rows) {
      this.rows = rows;
    }

    static void start(Executor pool, List<String> rows) {
      pool.execute(new BadBatchJob(rows));
    }

    @Override
    public void run() {
      BATCH.set(rows); // static: thread-local
      if (rows.size() < 100)
        return;
      System.out.println(BATCH.get());
      BATCH.remove();
    }
  }

  // The thread ends with its job, and takes the value with it.
  static final class OkBatchJob implements Runnable {
    static final ThreadLocal<List<String>> BATCH = new ThreadLocal<>();
    private final List<String> rows;

    OkBatchJob(List<String> rows) {
      this.rows = rows;
    }

    static void start(List<String> rows) {
      new Thread(new OkBatchJob(rows), "batch").start();
    }

    @Override
    public void run() {
      BATCH.set(rows);
      if (rows.size() < 100)
        return;
      System.out.println(BATCH.get());
    }
  }

  static final class BadTwoValues {
    static final ThreadLocal<String> USER = new ThreadLocal<>();
    static final ThreadLocal<Set<String>> ROLES = new InheritableThreadLocal<>();

    static void runAs(Executor pool, String user, Set<String> roles, Runnable job) {
      pool.execute(() -> {
        USER.set(user);
        ROLES.set(roles); // static: thread-local
        try {
          job.run();
        } finally {
          USER.remove();
        }
      });
    }
  }

  static final class OkTwoValues {
    static final ThreadLocal<String> USER = new ThreadLocal<>();
    static final ThreadLocal<Set<String>> ROLES = new InheritableThreadLocal<>();

    static void runAs(Executor pool, String user, Set<String> roles, Runnable job) {
      pool.execute(() -> {
        USER.set(user);
        ROLES.set(roles);
        try {
          job.run();
        } finally {
          USER.remove();
          ROLES.set(null);
        }
      });
    }
  }

  static final class BadReport {
    static final ThreadLocal<List<Date>> VISITS = new ThreadLocal<>();

    static CompletableFuture<String> render(Executor pool, List<Date> visits) {
      return CompletableFuture.supplyAsync(() -> describe(visits), pool);
    }

    private static String describe(List<Date> visits) {
      VISITS.set(visits); // static: thread-local
      return "Visits: " + VISITS.get();
    }
  }

  static final class OkReport {
    static final ThreadLocal<SimpleDateFormat> DAY =
        ThreadLocal.withInitial(() -> new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT));

    static CompletableFuture<String> render(Executor pool, List<Date> visits) {
      return CompletableFuture.supplyAsync(() -> describe(visits), pool);
    }

    private static String describe(List<Date> visits) {
      return "Visits: " + visits.stream().map(DAY.get()::format).toList();
    }
  }

  static final class BadScope {
    static final ThreadLocal<String> ORDER = new ThreadLocal<>();

    static void later(ScheduledExecutorService timer, String order, Runnable reminder) {
      Runnable task = new Runnable() {
        @Override
        public void run() {
          ORDER.set(order); // static: thread-local
          reminder.run();
        }
      };
      timer.schedule(task, 1, TimeUnit.HOURS);
    }
  }

  static final class OkScope implements AutoCloseable {
    static final ThreadLocal<String> ORDER = new ThreadLocal<>();

    OkScope(String order) {
      ORDER.set(order);
    }

    @Override
    public void close() {
      ORDER.remove();
    }

    static void later(ScheduledExecutorService timer, String order, Runnable reminder) {
      Runnable task = () -> {
        try (OkScope scope = new OkScope(order)) {
          reminder.run();
        }
      };
      timer.schedule(task, 1, TimeUnit.HOURS);
    }
  }
}

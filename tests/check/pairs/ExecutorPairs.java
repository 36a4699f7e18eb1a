import java.util.*;
import java.util.concurrent.*;

/** Executors and timers whose threads outlive all use of them. */
public class ExecutorPairs {
  static int badSumInParallel(List<Callable<Integer>> parts) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4); // static: unstopped-executor
    int sum = 0;
    for (Future<Integer> part : pool.invokeAll(parts)) sum += part.get();
    return sum;
  }

  // Only an exception skips the shutdown, and that is not reported.
  static int okSumInParallel(List<Callable<Integer>> parts) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    int sum = 0;
    for (Future<Integer> part : pool.invokeAll(parts)) sum += part.get();
    pool.shutdown();
    return sum;
  }

  static boolean badAwaited(List<Runnable> jobs) throws InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(8); // static: unstopped-executor
    jobs.forEach(pool::execute);
    return pool.awaitTermination(1, TimeUnit.MINUTES);
  }

  static boolean okAwaited(List<Runnable> jobs) throws InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(8);
    jobs.forEach(pool::execute);
    pool.shutdown();
    return pool.awaitTermination(1, TimeUnit.MINUTES);
  }

  static String badFirstAnswer(List<Callable<String>> mirrors) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1); // static: unstopped-executor
    for (Callable<String> mirror : mirrors) {
      String answer = pool.submit(mirror).get();
      if (answer != null)
        return answer;
    }
    pool.shutdown();
    return null;
  }

  static String okFirstAnswer(List<Callable<String>> mirrors) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(1);
    try {
      for (Callable<String> mirror : mirrors) {
        String answer = pool.submit(mirror).get();
        if (answer != null)
          return answer;
      }
      return null;
    } finally {
      pool.shutdownNow();
    }
  }

  private static ThreadPoolExecutor newWorkers(String name, int size) {
    ThreadFactory named = task -> new Thread(task, name);
    BlockingQueue<Runnable> backlog = new ArrayBlockingQueue<>(100);
    return new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, backlog, named);
  }

  static void badFromFactory(Runnable export) {
    ExecutorService workers = newWorkers("export", 2); // static: unstopped-executor
    workers.execute(export);
  }

  static ExecutorService okFromFactory(Runnable export) {
    ExecutorService workers = newWorkers("export", 2);
    workers.execute(export);
    return workers;
  }

  private static void submitAll(Executor executor, List<Runnable> jobs) {
    for (Runnable job : jobs) executor.execute(job);
  }

  private static void stopGracefully(ExecutorService pool) {
    pool.shutdown();
    try {
      if (!pool.awaitTermination(5, TimeUnit.SECONDS))
        pool.shutdownNow();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static void badGivenToHelper(List<Runnable> jobs) {
    ExecutorService pool = Executors.newFixedThreadPool(3); // static: unstopped-executor
    submitAll(pool, jobs);
  }

  static void okGivenToHelper(List<Runnable> jobs) {
    ExecutorService pool = Executors.newFixedThreadPool(3);
    submitAll(pool, jobs);
    stopGracefully(pool);
  }

  static CompletableFuture<String> badAsync(String text) {
    ExecutorService pool = Executors.newFixedThreadPool(2); // static: unstopped-executor
    return CompletableFuture.supplyAsync(text::strip, pool);
  }

  static CompletableFuture<String> okAsync(String text) {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    return CompletableFuture.supplyAsync(text::strip, pool)
        .whenComplete((result, failure) -> pool.shutdown());
  }

  private static final ExecutorService MAILER = Executors.newFixedThreadPool(2);

  static void badPoolForEachCall(Runnable mail) {
    CompletableFuture.runAsync(mail, Executors.newFixedThreadPool(2)); // static: unstopped-executor
  }

  static void okPoolForEachCall(Runnable mail) {
    CompletableFuture.runAsync(mail, MAILER);
  }

  private static TimerTask interrupting(Thread thread) {
    return new TimerTask() {
      @Override
      public void run() {
        thread.interrupt();
      }
    };
  }

  static void badWatchdog(Runnable work) {
    Timer timer = new Timer("watchdog"); // static: unstopped-executor
    TimerTask alarm = interrupting(Thread.currentThread());
    timer.schedule(alarm, 30_000);
    try {
      work.run();
    } finally {
      alarm.cancel();
    }
  }

  static void okWatchdog(Runnable work) {
    Timer timer = new Timer("watchdog");
    timer.schedule(interrupting(Thread.currentThread()), 30_000);
    try {
      work.run();
    } finally {
      timer.cancel();
    }
  }

  static void badProgressTicker(Runnable work, Runnable tick) {
    var ticker = Executors.newScheduledThreadPool(1); // static: unstopped-executor
    ScheduledFuture<?> ticks = ticker.scheduleAtFixedRate(tick, 0, 1, TimeUnit.SECONDS);
    work.run();
    ticks.cancel(false);
  }

  static void okProgressTicker(Runnable work, Runnable tick) throws Exception {
    var ticker = Executors.newScheduledThreadPool(1);
    try (AutoCloseable stop = ticker::shutdownNow) {
      ticker.scheduleAtFixedRate(tick, 0, 1, TimeUnit.SECONDS);
      work.run();
    }
  }

  static String badCompletionService(Callable<String> one, Callable<String> two) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2); // static: unstopped-executor
    CompletionService<String> race = new ExecutorCompletionService<>(pool);
    race.submit(one);
    race.submit(two);
    return race.take().get();
  }

  static String okCompletionService(Callable<String> one, Callable<String> two) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    CompletionService<String> race = new ExecutorCompletionService<>(pool);
    race.submit(one);
    race.submit(two);
    String winner = race.take().get();
    pool.shutdownNow();
    return winner;
  }

  static void badTwoStages(Runnable read, Runnable write) {
    ExecutorService readers = Executors.newFixedThreadPool(2);
    ExecutorService writers = Executors.newFixedThreadPool(2); // static: unstopped-executor
    readers.execute(read);
    writers.execute(write);
    readers.shutdown();
    readers.shutdown();
  }

  static void okTwoStages(Runnable read, Runnable write) {
    ExecutorService readers = Executors.newFixedThreadPool(2);
    ExecutorService writers = Executors.newFixedThreadPool(2);
    readers.execute(read);
    writers.execute(write);
    List.of(readers, writers).forEach(ExecutorService::shutdown);
  }

  static void badOwnOrBorrowed(ExecutorService given, Runnable job) {
    ExecutorService pool = given;
    if (pool == null)
      pool = Executors.newFixedThreadPool(1); // static: unstopped-executor
    pool.execute(job);
  }

  static void okOwnOrBorrowed(ExecutorService given, Runnable job) {
    ExecutorService pool = given != null ? given : Executors.newFixedThreadPool(1);
    pool.execute(job);
    if (given == null)
      pool.shutdown();
  }

  static final class BadIndexer implements AutoCloseable {
    private final ExecutorService workers;
    private volatile boolean closed;

    BadIndexer(int threads) {
      workers = Executors.newFixedThreadPool(threads); // static: unstopped-executor
    }

    void index(Runnable document) {
      if (!closed)
        workers.execute(document);
    }

    @Override
    public void close() {
      closed = true;
    }
  }

  static final class OkIndexer implements AutoCloseable {
    private final ExecutorService workers;
    private volatile boolean closed;

    OkIndexer(int threads) {
      workers = Executors.newFixedThreadPool(threads);
    }

    void index(Runnable document) {
      if (!closed)
        workers.execute(document);
    }

    @Override
    public void close() {
      closed = true;
      stopGracefully(workers);
    }
  }

  static final class BadHeartbeat implements AutoCloseable {
    private final Timer timer = new Timer("heartbeat", true); // static: unstopped-executor

    void start(TimerTask beat) {
      timer.scheduleAtFixedRate(beat, 0, 5_000);
    }

    @Override
    public void close() {
      timer.purge();
    }
  }

  static final class OkHeartbeat implements AutoCloseable {
    private Timer timer;

    synchronized void start(TimerTask beat) {
      if (timer == null)
        timer = new Timer("heartbeat", true);
      timer.scheduleAtFixedRate(beat, 0, 5_000);
    }

    @Override
    public synchronized void close() {
      Timer running = timer;
      timer = null;
      if (running != null)
        running.cancel();
    }
  }
}

package shop;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shop's load: mostly browsing, some quotes and orders, and now and then a new price. */
final class Shoppers {
  private static final int PAUSE_MILLIS = 1;
  private static final int TIMEOUT_MILLIS = 30_000;

  private final URI shop;
  private final int products;
  private final AtomicLong served = new AtomicLong();
  private final AtomicLong failed = new AtomicLong();

  Shoppers(URI shop, int products) {
    this.shop = shop;
    this.products = products;
  }

  long served() {
    return served.get();
  }

  long failed() {
    return failed.get();
  }

  void run(int count, Duration duration) throws ExecutionException, InterruptedException {
    long deadline = System.nanoTime() + duration.toNanos();
    Callable<Void> shopper = () -> {
      shopUntil(deadline);
      return null;
    };
    ExecutorService threads = Executors.newFixedThreadPool(count);
    try {
      for (Future<Void> result : threads.invokeAll(Collections.nCopies(count, shopper))) {
        result.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  private void shopUntil(long deadline) throws InterruptedException {
    while (System.nanoTime() - deadline < 0) {
      try {
        visit();
        served.incrementAndGet();
      } catch (IOException e) {
        if (failed.incrementAndGet() == 1) {
          e.printStackTrace();
        }
      }
      Thread.sleep(PAUSE_MILLIS);
    }
  }

  private void visit() throws IOException {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    int percentile = random.nextInt(100);
    if (percentile < 64) {
      get("/product?id=" + pickProduct());
    } else if (percentile < 84) {
      String basket = Stream.generate(this::pickProduct)
                          .limit(random.nextInt(1, 9))
                          .collect(Collectors.joining(","));
      get("/quote?customer=customer-" + random.nextInt(1_000_000) + "&products=" + basket);
    } else if (percentile < 99) {
      post("/order", "id=" + pickProduct() + "&quantity=" + random.nextInt(1, 4));
    } else {
      post("/product", "id=" + pickProduct() + "&cents=" + random.nextInt(500, 20_500));
    }
  }

  /** Any product may be picked, but low numbers are the popular ones. */
  private String pickProduct() {
    double rank = Math.pow(ThreadLocalRandom.current().nextDouble(), 3);
    return Integer.toString(1 + (int) (rank * products));
  }

  private void get(String path) throws IOException {
    readAnswer(open(path));
  }

  private void post(String path, String form) throws IOException {
    HttpURLConnection connection = open(path);
    connection.setDoOutput(true);
    try (OutputStream body = connection.getOutputStream()) {
      body.write(form.getBytes(StandardCharsets.UTF_8));
    }
    readAnswer(connection);
  }

  private HttpURLConnection open(String path) throws IOException {
    var connection = (HttpURLConnection) shop.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    return connection;
  }

  /** Throws if the status is an error. */
  private static void readAnswer(HttpURLConnection connection) throws IOException {
    try (InputStream body = connection.getInputStream()) {
      body.transferTo(OutputStream.nullOutputStream());
    }
  }
}

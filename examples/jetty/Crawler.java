import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URL;
import java.time.Duration;

/** A client that keeps no cookies, like most crawlers, health checks and scripts. */
final class Crawler {
  private static final long NANOS_PER_REQUEST = Duration.ofSeconds(1).toNanos() / 2_000;

  private Crawler() {}

  /** Fetches the page at a steady rate, and returns how many times it did. */
  static long crawl(URL page, Duration duration) throws IOException, InterruptedException {
    long start = System.nanoTime();
    long requests = 0;
    for (long elapsed = 0; elapsed < duration.toNanos(); elapsed = System.nanoTime() - start) {
      if (elapsed < requests * NANOS_PER_REQUEST) {
        Thread.sleep(1);
        continue;
      }
      try (InputStream body = page.openConnection(Proxy.NO_PROXY).getInputStream()) {
        body.transferTo(OutputStream.nullOutputStream());
      }
      requests++;
    }
    return requests;
  }
}

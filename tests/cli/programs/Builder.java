import java.io.IOException;
import java.util.concurrent.Semaphore;

/**
 * Stands for a build tool: runs each argument with {@code sh -c}, one after another. The argument
 * {@code build} begins another build instead, as in a Gradle daemon.
 */
public final class Builder {
  public static void main(String[] args) throws IOException, InterruptedException {
    Thread handler = null;
    for (String command : args) {
      if (!command.equals("build")) {
        new ProcessBuilder("/bin/sh", "-c", command).inheritIO().start().waitFor();
        continue;
      }
      if (handler != null) {
        handler.interrupt();
        handler.join();
      }
      handler = startHandler();
    }
  }

  private static Thread startHandler() throws InterruptedException {
    Semaphore started = new Semaphore(0);
    Thread handler = new Thread(() -> {
      started.release();
      try {
        Thread.sleep(Long.MAX_VALUE);
      } catch (InterruptedException expected) {
        // The build is over.
      }
    }, "Cancel handler");
    handler.setDaemon(true);
    handler.start();
    started.acquire();
    return handler;
  }
}

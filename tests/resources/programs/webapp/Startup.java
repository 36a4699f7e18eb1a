package webapp;

import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import javax.servlet.ServletContextEvent;
import javax.servlet.ServletContextListener;

/** Sets up what the parameter `pin` asks for, and never undoes it. */
public class Startup implements ServletContextListener {
  static final class Flush extends Thread {
    @Override
    public void run() {
      Shop.catalogue[0] = 0;
    }
  }

  static final class Refresh implements Runnable {
    @Override
    public void run() {
      try {
        while (true) {
          Thread.sleep(1000);
          Shop.catalogue[0]++;
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  static final class Audit extends Handler {
    int records;

    @Override
    public void publish(LogRecord record) {
      records++;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }

  @Override
  public void contextInitialized(ServletContextEvent event) {
    switch (event.getServletContext().getInitParameter("pin")) {
      case "hook":
        Runtime.getRuntime().addShutdownHook(new Flush()); // @leak
        break;
      case "thread":
        Thread refresher = new Thread(new Refresh(), "catalogue-refresher"); // @leak
        refresher.setDaemon(true);
        refresher.start(); // @leak
        break;
      case "logging":
        Logger.getLogger("").addHandler(new Audit()); // @leak
        break;
      default:
        break;
    }
  }

  @Override
  public void contextDestroyed(ServletContextEvent event) {}
}

package bench;

import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardServer;
import org.apache.catalina.startup.Tomcat;

/**
 * An embedded Tomcat serves {@link Catalogue} to clients on loopback. It needs JDK 11, and writes
 * to {@code tomcat}.
 */
final class WebShop implements Workloads.Round {
  private static final int CLIENTS = 4;

  private final Latencies latencies = new Latencies();
  private final List<Shopper> shoppers = new ArrayList<>();
  private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS, Workloads::daemon);

  WebShop(int requests) throws IOException, LifecycleException {
    int port = startServer();
    for (int i = 0; i < CLIENTS; i++)
      shoppers.add(new Shopper(port, Math.max(1, requests / CLIENTS), latencies));
  }

  private static int startServer() throws LifecycleException {
    Logger.getLogger("").setLevel(Level.WARNING);
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir("tomcat");
    tomcat.setPort(0);
    ((StandardServer) tomcat.getServer()).setUtilityThreadsAsDaemon(true);
    Connector connector = tomcat.getConnector();
    connector.setProperty("address", InetAddress.getLoopbackAddress().getHostAddress());
    connector.setProperty("maxKeepAliveRequests", "-1");
    connector.setProperty("keepAliveTimeout", "-1");
    Context context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "catalogue", new Catalogue()).addMapping("/search");
    tomcat.start();
    return connector.getLocalPort();
  }

  @Override
  public long run() throws InterruptedException, ExecutionException {
    long total = 0;
    for (Future<Long> bytes : threads.invokeAll(shoppers)) total += bytes.get();
    return total;
  }

  @Override
  public long takeTailLatency() {
    return latencies.take(0.99);
  }
}

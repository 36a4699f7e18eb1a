package shop;

import com.codahale.metrics.MetricRegistry;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.ExpandWar;
import org.apache.catalina.startup.Tomcat;
import org.h2.jdbcx.JdbcConnectionPool;

/**
 * A web shop on Tomcat, H2, Caffeine and Dropwizard Metrics, which serves its own load for a while.
 * With {@code leak}, every quote stays subscribed to price changes.
 */
public final class Shop implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final int PRODUCTS = 50_000;
  private static final int SHOPPERS = 4;

  // Held here because java.util.logging forgets the level of a logger that nobody refers to.
  private static final Logger TOMCAT_LOG = Logger.getLogger("org.apache");

  private final JdbcConnectionPool database = JdbcConnectionPool.create("jdbc:h2:mem:shop", "", "");
  private final MetricRegistry metrics = new MetricRegistry();
  private final EventBus events = new EventBus();
  private final Tomcat tomcat = new Tomcat();
  private final Path workFolder;

  private Shop(boolean liveQuotes) throws IOException, SQLException {
    ProductRepository products = new ProductRepository(database);
    products.createSampleData(PRODUCTS);
    Catalog catalog = new Catalog(products, events);

    workFolder = Files.createTempDirectory("shop");
    tomcat.setBaseDir(workFolder.toString());
    Connector connector = new Connector();
    connector.setProperty("address", HOST);
    connector.setPort(0);
    tomcat.setConnector(connector);

    Context context = tomcat.addContext("", null);
    context.addServletContainerInitializer((classes, application) -> {
      application.addFilter("timing", new TimingFilter(metrics))
          .addMappingForUrlPatterns(null, false, "/*");
      route(application, "/product", new ProductServlet(catalog));
      route(application, "/quote", new QuoteServlet(catalog, events, liveQuotes));
      route(application, "/order", new OrderServlet(products));
    }, null);
  }

  private static void route(ServletContext application, String path, Servlet servlet) {
    application.addServlet(servlet.getClass().getSimpleName(), servlet).addMapping(path);
  }

  private URI start() throws LifecycleException {
    tomcat.start();
    return URI.create("http://" + HOST + ":" + tomcat.getConnector().getLocalPort());
  }

  @Override
  public void close() throws LifecycleException {
    try {
      tomcat.stop();
      tomcat.destroy();
    } finally {
      database.dispose();
      ExpandWar.delete(workFolder.toFile());
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length != 2 || !args[0].matches("healthy|leak") || !args[1].matches("\\d{1,9}")) {
      System.err.println("usage: shop.Shop healthy|leak SECONDS");
      System.exit(2);
    }
    TOMCAT_LOG.setLevel(Level.SEVERE);

    Shoppers shoppers;
    try (Shop shop = new Shop(args[0].equals("leak"))) {
      shoppers = new Shoppers(shop.start(), PRODUCTS);
      shoppers.run(SHOPPERS, Duration.ofSeconds(Long.parseLong(args[1])));
    }
    System.out.println("served " + shoppers.served() + " requests");
    if (shoppers.failed() > 0) {
      System.err.println(shoppers.failed() + " requests failed");
      System.exit(1);
    }
  }
}

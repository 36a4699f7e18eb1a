import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import javax.servlet.http.HttpSession;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.session.DefaultSessionIdManager;
import org.eclipse.jetty.server.session.HouseKeeper;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;

/**
 * A one-page site on embedded Jetty 9, visited by a crawler.
 *
 * <p>The leak is in Jetty's defaults: without a web.xml, sessions never expire. A client that keeps
 * no cookies gets a new one with each request, and Jetty holds them all until it stops. The fix is
 * a session timeout, which {@code --fixed} sets.
 */
public final class Site {
  private Site() {}

  @SuppressWarnings("serial")
  private static final class HomePage extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      HttpSession session = request.getSession();
      response.setContentType("text/plain");
      response.getWriter().println(session.isNew() ? "Welcome" : "Welcome back");
    }
  }

  /** A real site would allow half an hour. These times show the effect within a short run. */
  private static void expireSessions(Server server, ServletContextHandler context)
      throws Exception {
    context.getSessionHandler().setMaxInactiveInterval(2);

    HouseKeeper sweeper = new HouseKeeper();
    sweeper.setIntervalSec(1);
    DefaultSessionIdManager ids = new DefaultSessionIdManager(server);
    ids.setSessionHouseKeeper(sweeper);
    server.setSessionIdManager(ids);
  }

  public static void main(String[] args) throws Exception {
    if (!String.join(" ", args).matches("\\d{1,9}( --fixed)?")) {
      System.err.println("usage: Site SECONDS [--fixed]");
      System.exit(2);
    }
    Duration duration = Duration.ofSeconds(Long.parseLong(args[0]));
    boolean fixed = args.length > 1;

    Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
    ServletContextHandler context = new ServletContextHandler(ServletContextHandler.SESSIONS);
    context.addServlet(new ServletHolder(new HomePage()), "/");
    server.setHandler(context);
    if (fixed) {
      expireSessions(server, context);
    }

    server.start();
    try {
      System.out.println("Crawling " + server.getURI() + " for " + args[0] + " seconds");
      long requests = Crawler.crawl(server.getURI().toURL(), duration);
      System.out.println("Served " + requests + " requests");
    } finally {
      server.stop();
    }
  }
}

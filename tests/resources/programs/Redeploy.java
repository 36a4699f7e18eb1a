// Tomcat redeploys an application that pins its class loader: `java Redeploy
// none|hook|thread|logging [times]`.
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.catalina.Context;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;

/**
 * The system property `webapp` names the jar or folder of the application's classes, which is not
 * on the class path.
 */
public class Redeploy {
  static final String LOOPBACK = "127.0.0.1";

  public static void main(String[] args) throws Exception {
    String compiled = System.getProperty("webapp");
    if (compiled == null || args.length == 0 || !args[0].matches("none|hook|thread|logging")) {
      System.err.println(
          "usage: java -Dwebapp=JAR_OR_FOLDER Redeploy none|hook|thread|logging [times]");
      System.exit(2);
    }
    int times = args.length > 1 ? Integer.parseInt(args[1]) : 20;
    Path base = Files.createTempDirectory("redeploy");
    Tomcat tomcat = new Tomcat();
    int served;
    try {
      Path application = base.resolve("application");
      install(Paths.get(compiled), application.resolve("WEB-INF"), args[0]);
      tomcat.setBaseDir(base.toString());
      tomcat.setSilent(true);
      tomcat.setAddDefaultWebXmlToWebapp(false);
      tomcat.setPort(0);
      Connector connector = tomcat.getConnector();
      connector.setProperty("address", LOOPBACK);
      tomcat.getHost();
      tomcat.start();
      served = redeploy(tomcat, application, connector.getLocalPort(), times);
    } finally {
      try {
        tomcat.stop();
        tomcat.destroy();
      } finally {
        delete(base);
      }
    }
    System.out.println("served " + served);
    System.exit(0);
  }

  /** Deploys once, then undeploys and deploys again twice a second. */
  static int redeploy(Tomcat tomcat, Path application, int port, int times) throws Exception {
    long start = System.nanoTime();
    int served = 0;
    Context context = null;
    for (int round = 0; round <= times; round++) {
      if (context != null)
        tomcat.getHost().removeChild(context);
      context = tomcat.addWebapp("/shop", application.toString());
      for (int i = 0; i < 5; i++, served++) get(port);
      Thread.sleep(Math.max(0, (round + 1) * 500L - (System.nanoTime() - start) / 1_000_000));
    }
    return served;
  }

  static void get(int port) throws IOException {
    URI page = URI.create("http://" + LOOPBACK + ":" + port + "/shop/");
    HttpURLConnection connection = (HttpURLConnection) page.toURL().openConnection(Proxy.NO_PROXY);
    connection.setReadTimeout(30_000);
    try (InputStream body = connection.getInputStream()) {
      if (body.read(new byte[256]) <= 0)
        throw new IOException("empty reply from " + page);
    }
  }

  static void install(Path compiled, Path webInf, String pin) throws IOException {
    Path classes = Files.createDirectories(webInf.resolve("classes/webapp"));
    if (Files.isDirectory(compiled)) {
      copy(compiled.resolve("webapp"), classes);
    } else {
      try (FileSystem jar = FileSystems.newFileSystem(compiled, (ClassLoader) null)) {
        copy(jar.getPath("/webapp"), classes);
      }
    }
    String descriptor = "<web-app version='4.0' metadata-complete='true'><absolute-ordering/>"
        + "<context-param><param-name>pin</param-name><param-value>" + pin
        + "</param-value></context-param>"
        + "<listener><listener-class>webapp.Startup</listener-class></listener>"
        + "<servlet><servlet-name>shop</servlet-name><servlet-class>webapp.Shop</servlet-class></servlet>"
        + "<servlet-mapping><servlet-name>shop</servlet-name><url-pattern>/</url-pattern></servlet-mapping>"
        + "</web-app>";
    Files.write(webInf.resolve("web.xml"), descriptor.getBytes(StandardCharsets.UTF_8));
    // The application has no libraries, so the container's own jars need no scanning.
    String context = "<Context><JarScanner scanClassPath='false'/></Context>";
    Path metaInf = Files.createDirectory(webInf.resolveSibling("META-INF"));
    Files.write(metaInf.resolve("context.xml"), context.getBytes(StandardCharsets.UTF_8));
  }

  static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.list(from)) {
      for (Path file : files.toArray(Path[] ::new))
        Files.copy(file, to.resolve(file.getFileName().toString()));
    }
  }

  static void delete(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toArray(Path[] ::new))
        Files.delete(path);
    }
  }
}

// What: Each reload registers a JDBC driver and never deregisters it.
// Kind: class_loaders
// Holder: registeredDrivers
import java.net.*;
import java.sql.*;
import java.util.Properties;
import java.util.concurrent.Callable;

public class DriverReload {
  public static final class Plugin implements Driver, Callable<Void> {
    public Void call() throws SQLException {
      DriverManager.registerDriver(this); // @leak
      if (Boolean.getBoolean("fixed"))
        DriverManager.deregisterDriver(this);
      return null;
    }

    public Connection connect(String url, Properties info) {
      return null;
    }
    public boolean acceptsURL(String url) {
      return false;
    }
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
      return new DriverPropertyInfo[0];
    }
    public int getMajorVersion() {
      return 1;
    }
    public int getMinorVersion() {
      return 0;
    }
    public boolean jdbcCompliant() {
      return false;
    }
    public java.util.logging.Logger getParentLogger() {
      return null;
    }
  }

  static void request(int i) throws Exception {
    URL[] code = {DriverReload.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader =
             new URLClassLoader(code, ClassLoader.getSystemClassLoader().getParent())) { // @leak
      ((Callable<?>) loader.loadClass("DriverReload$Plugin").getConstructor().newInstance())
          .call(); // @leak
    }
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 40, DriverReload::request);
  }
}

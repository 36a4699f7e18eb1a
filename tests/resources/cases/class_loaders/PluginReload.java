// What: Each reload leaves its class loader pinned by a thread local.
// Kind: class_loaders
// Holder: threadLocals
import java.net.URL;
import java.net.URLClassLoader;

public class PluginReload {
  public static final class Plugin implements Runnable {
    static final ThreadLocal<Plugin> current = new ThreadLocal<>();
    static final byte[] tables = new byte[8192]; // @leak

    @Override
    public void run() {
      current.set(this); // @leak
      if (Boolean.getBoolean("fixed"))
        current.remove();
    }
  }

  static void request(int i) throws Exception {
    URL[] code = {PluginReload.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(code, null)) { // @leak
      ((Runnable) loader.loadClass("PluginReload$Plugin").getConstructor().newInstance())
          .run(); // @leak
    }
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 60, PluginReload::request);
  }
}

// What: Each deployment starts a timer thread, which inherits its loader and is never stopped.
// Kind: class_loaders
// Holder: contextClassLoader
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Timer;
import java.util.TimerTask;

public class ContextLoaderReload {
  public static final class Plugin {}

  static final class Sweep extends TimerTask {
    @Override
    public void run() {}
  }

  static void request(int i) throws Exception {
    URL[] code = {ContextLoaderReload.class.getProtectionDomain().getCodeSource().getLocation()};
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(code, null)) { // @leak
      Thread.currentThread().setContextClassLoader(loader); // @leak
      loader.loadClass("ContextLoaderReload$Plugin").getConstructor().newInstance(); // @leak
      Timer sweeper = new Timer("sweeper-" + i, true); // @leak
      sweeper.schedule(new Sweep(), 5000, 5000);
      if (Traffic.fixed)
        sweeper.cancel();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 30, ContextLoaderReload::request);
  }
}

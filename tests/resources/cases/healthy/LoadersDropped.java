// What: Each script runs in its own class loader, which is dropped after twenty more.
// Kind: healthy
import java.net.URL;
import java.net.URLClassLoader;

public class LoadersDropped {
  public static final class Script implements Runnable {
    static final int[] counts = new int[2048];

    @Override
    public void run() {
      counts[0]++;
    }
  }

  static final Runnable[] recent = new Runnable[20];

  static void request(int i) throws Exception {
    URL[] code = {LoadersDropped.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(code, null)) {
      Runnable script =
          (Runnable) loader.loadClass("LoadersDropped$Script").getConstructor().newInstance();
      script.run();
      recent[i % recent.length] = script;
    }
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 60, LoadersDropped::request);
  }
}

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Uses weft-api.jar from one class loader after another, and lets each be collected. */
public class Isolated {
  static final List<Object> KEPT = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 3; i++) {
      try (URLClassLoader loader =
               new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()}, null)) {
        Runnable scenario = () -> KEPT.add(new Object());
        loader.loadClass("weft.api.Memory")
            .getMethod("assertNoLeak", Runnable.class)
            .invoke(null, scenario);
      } catch (InvocationTargetException e) {
        System.out.println(e.getCause().getMessage());
      }
      System.gc();
      Thread.sleep(100);
      // For a test that attaches in between.
      if (args.length > 1 && i < 2) {
        System.out.println("waiting " + i);
        while (!new File("go" + i).exists()) Thread.sleep(20);
      }
    }
  }
}

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;

/** {@code Verify NAMES_FILE PATH...} links classes, which has the JVM verify them. */
public final class Verify {
  private Verify() {}

  public static void main(String[] args) throws Exception {
    URL[] path = new URL[args.length - 1];
    for (int i = 1; i < args.length; i++) {
      path[i - 1] = new File(args[i]).toURI().toURL();
    }
    ClassLoader loader = new URLClassLoader(path);
    int verified = 0;
    for (String name : Files.readAllLines(Paths.get(args[0]))) {
      try {
        Class.forName(name, false, loader).getDeclaredMethods();
        verified++;
      } catch (NoClassDefFoundError optionalDependency) {
        // Not counted.
      }
    }
    System.out.print(verified);
  }
}

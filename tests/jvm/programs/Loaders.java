import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** Runs {@link Plugin} in loaders of its own, and prints how many of them stay. */
public final class Loaders {
  /** Like an OSGi bundle, it shows only {@code java.*}; a sandbox shows only classes it knows. */
  static final class Isolated extends ClassLoader {
    final boolean sandbox;

    Isolated(boolean sandbox) {
      super(null);
      this.sandbox = sandbox;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("java.") || sandbox && getSystemResource(fileOf(name)) == null)
        throw new ClassNotFoundException(name);
      return super.loadClass(name, resolve);
    }

    Class<?> plugin() throws IOException {
      try (InputStream in = getSystemResourceAsStream(fileOf("Plugin"))) {
        byte[] bytes = new byte[in.available()];
        new DataInputStream(in).readFully(bytes);
        return defineClass(null, bytes, 0, bytes.length);
      }
    }

    static String fileOf(String name) {
      return name.replace('.', '/') + ".class";
    }
  }

  static WeakReference<Object> runPlugin(boolean sandbox) throws Exception {
    Isolated loader = new Isolated(sandbox);
    ((Runnable) loader.plugin().getConstructor().newInstance()).run();
    return new WeakReference<>(loader);
  }

  public static void main(String[] args) throws Exception {
    List<WeakReference<Object>> loaders = new ArrayList<>();
    for (int i = 0; i < 80; i++) loaders.add(runPlugin(args[0].equals("sandbox")));
    // JVMTI holds every class for the moment in which it lists them.
    for (int i = 0; i < 5 && !loaders.isEmpty(); i++) {
      System.gc();
      Thread.sleep(20);
      loaders.removeIf(loader -> loader.get() == null);
    }
    System.out.println("pinned " + loaders.size());
  }
}

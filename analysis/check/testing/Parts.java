import java.io.*;
import java.util.*;
import javax.crypto.Cipher;

/** What the checker's parts are tested on. Each method's name is its own. */
class Parts {
  interface Shape {
    int area();
  }

  static class Square implements Shape {
    public int area() {
      return 1;
    }
  }

  static class Tile extends Square {}

  static final List<Object> kept = new ArrayList<>();
  static final List<Object> drained = new ArrayList<>();
  static final List<Object> lost = new ArrayList<>();
  static Object[] anywhere = {lost};

  static int measure(Shape shape) {
    return shape.area();
  }

  static Object either(long skipped, boolean first, Object one, Object other) {
    Object chosen = first ? one : other;
    return (Comparable<?>) chosen;
  }

  static void fill(Object entry) {
    kept.add(entry);
    drained.add(entry);
    lost.add(entry);
    dropFirst(drained.iterator());
  }

  static void dropFirst(Iterator<Object> entries) {
    entries.next();
    entries.remove();
  }

  static int leak(String path) throws IOException {
    return new FileInputStream(path).read();
  }

  static int closeIfOpened(String path, boolean open) throws IOException {
    InputStream in = null;
    if (open)
      in = new FileInputStream(path);
    if (open)
      in.close();
    return 0;
  }

  static Cipher strong() throws Exception {
    return Cipher.getInstance("AES/GCM/NoPadding");
  }

  static Cipher named(String name) throws Exception {
    return Cipher.getInstance(name);
  }
}

import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Links, and so verifies, every class of a jar on the class path. Prints those that fail. */
public final class LinkAll {
  public static void main(String[] args) throws Exception {
    int linked = 0;
    try (ZipFile jar = new ZipFile(args[0])) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (!name.endsWith(".class") || name.contains("-info") || name.startsWith("META-INF/"))
          continue;
        name = name.substring(0, name.lastIndexOf('.')).replace('/', '.');
        try {
          Class.forName(name, false, LinkAll.class.getClassLoader()).getDeclaredConstructors();
          linked++;
        } catch (LinkageError e) {
          System.out.println(Integer.toHexString(name.hashCode()) + ": " + e.getClass().getName());
        }
      }
    }
    System.out.println("linked " + linked);
  }
}

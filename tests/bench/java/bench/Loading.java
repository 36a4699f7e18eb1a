package bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Loads and verifies the classes of jars on the class path, and counts them. */
final class Loading implements Workloads.Round {
  private final List<String> names = new ArrayList<>();

  Loading(String jars) throws IOException {
    for (String jar : jars.split(":")) list(jar);
  }

  private void list(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = entry.getName();
        if (name.endsWith(".class") && !name.contains("-")) {
          names.add(name.substring(0, name.lastIndexOf('.')).replace('/', '.'));
        }
      }
    }
  }

  @Override
  public long run() {
    long linked = 0;
    for (String name : names) linked += link(name) ? 1 : 0;
    return linked;
  }

  private static boolean link(String name) {
    try {
      Class.forName(name, false, Loading.class.getClassLoader()).getDeclaredConstructors();
      return true;
    } catch (ClassNotFoundException | LinkageError missingDependency) {
      return false;
    }
  }
}

package weft.agent;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** Unpacks the native library into a private folder and loads it, which starts the agent. */
public final class Library {
  /** From this JDK on, {@code System.load} prints a warning into the program's output. */
  private static final double WARNING_CLASS_VERSION = 68;

  /** Read by {@code JNI_OnLoad}. */
  static String options;

  private Library() {}

  public static void load(String agentOptions, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    options = agentOptions;
    // Not createTempDirectory: it would start SecureRandom before the program can configure it.
    // Creation fails if the name is taken.
    Path folder = Files.createDirectory(
        new File(System.getProperty("java.io.tmpdir"), "weft-" + System.nanoTime()).toPath(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Path library = folder.resolve("libweft.so").toAbsolutePath();
    try {
      try (InputStream in = Library.class.getResourceAsStream("/libweft.so")) {
        Files.copy(in, library);
      }
      if (Double.parseDouble(System.getProperty("java.class.version")) < WARNING_CLASS_VERSION) {
        System.load(library.toString());
      } else {
        openJavaLang(instrumentation);
        Method load = Runtime.class.getDeclaredMethod("load0", Class.class, String.class);
        load.setAccessible(true);
        load.invoke(Runtime.getRuntime(), Library.class, library.toString());
      }
    } finally {
      Files.deleteIfExists(library);
      Files.delete(folder);
    }
  }

  private static void openJavaLang(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    Method getModule = Class.class.getMethod("getModule");
    Set<?> none = Collections.emptySet();
    Map<?, ?> nothing = Collections.emptyMap();
    Map<?, ?> opens = Collections.singletonMap(
        "java.lang", Collections.singleton(getModule.invoke(Library.class)));
    Instrumentation.class
        .getMethod("redefineModule", getModule.getReturnType(), Set.class, Map.class, Map.class,
            Set.class, Map.class)
        .invoke(
            instrumentation, getModule.invoke(Object.class), none, nothing, opens, none, nothing);
  }
}

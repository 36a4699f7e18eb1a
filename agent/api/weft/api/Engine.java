package weft.api;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Reference;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The way to the agent. If the JVM has none, this starts one from the library in the jar. Each
 * native method returns the text of a failure, or null.
 */
final class Engine {
  /** In the boot loader, once any agent has started. */
  private static final String MEETING_POINT = "java.lang.WeftApi";

  private static boolean connected;

  private Engine() {}

  /** Fails if it cannot. */
  static void connect() {
    // A literal is one object in all class loaders, so that only one of them loads the library.
    synchronized (MEETING_POINT) {
      if (connected)
        return;
      if (meetingPoint() == null)
        loadAndStart();
      try {
        meetingPoint().getMethod("bind", Class.class).invoke(null, Engine.class);
      } catch (ReflectiveOperationException e) {
        throw cannotCheck("the agent in this JVM is of another release than weft-api.jar",
            e instanceof InvocationTargetException ? e.getCause() : e);
      }
      connected = true;
    }
  }

  static void failIf(String failure) {
    if (failure != null)
      throw new AssertionError(failure);
  }

  static AssertionError cannotCheck(String reason, Throwable cause) {
    return new AssertionError("Weft could not check: " + reason + ".", cause);
  }

  private static Class<?> meetingPoint() {
    try {
      return Class.forName(MEETING_POINT, true, null);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  private static void loadAndStart() {
    try {
      load();
    } catch (IOException | RuntimeException | LinkageError e) {
      throw cannotCheck("its native library for Linux could not be unpacked in java.io.tmpdir ("
              + System.getProperty("java.io.tmpdir") + ") and loaded on "
              + System.getProperty("os.name") + " " + System.getProperty("os.arch") + ": " + e,
          e);
    }
    String problem = start();
    if (problem != null)
      throw cannotCheck(problem, null);
  }

  private static void load() throws IOException {
    Path folder = Files.createTempDirectory("weft-");
    Path library = folder.resolve("libweft.so").toAbsolutePath();
    try (InputStream in = Engine.class.getResourceAsStream("libweft.so")) {
      if (in == null)
        throw new FileNotFoundException("weft/api/libweft.so is not in the jar");
      Files.copy(in, library);
      System.load(library.toString());
    } finally {
      Files.deleteIfExists(library);
      Files.delete(folder);
    }
  }

  private static native String start();

  static native String findLeaks(Runnable scenario, String[] accepted);

  static native String findHolder(Reference<?> reference);

  static native String explainAllocation(Runnable action, long bytes, long mostBytes);

  static native String beforeClass(String[] accepted);

  static native String beforeTests();

  /** Puts what the class left behind in {@code report[0]}, if it left anything. */
  static native String afterClass(String testClass, long mostBytes, String[] report);
}

package weft.agent;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;

/** The entry point of {@code -javaagent:weft-agent.jar}. */
public final class Launcher {
  /** The JVM would unload the native library with its loader. */
  private static ClassLoader libraryLoader;

  private Launcher() {}

  public static void premain(String options, Instrumentation instrumentation) {
    if (libraryLoader != null) {
      System.err.println("weft: the agent is already loaded; this second copy does nothing");
      return;
    }
    try {
      // A loader of its own, so that what is opened to it is not opened to the program.
      URL jar = Launcher.class.getProtectionDomain().getCodeSource().getLocation();
      libraryLoader =
          new URLClassLoader(new URL[] {jar}, ClassLoader.getSystemClassLoader().getParent());
      libraryLoader.loadClass("weft.agent.Library")
          .getMethod("load", String.class, Instrumentation.class)
          .invoke(null, options == null ? "" : options, instrumentation);
    } catch (ReflectiveOperationException | RuntimeException e) {
      Throwable cause = e;
      while (cause.getCause() != null) cause = cause.getCause();
      System.err.println(
          "weft: the program runs unwatched, since the native library could not be unpacked and"
          + " loaded in java.io.tmpdir: " + cause);
    }
  }
}

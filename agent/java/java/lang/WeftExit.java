package java.lang;

/**
 * Takes the place of the JDK's task that runs the program's shutdown hooks. The last capture comes
 * after those, and before the JDK empties its list of files to delete, which may be a leak.
 */
final class WeftExit implements Runnable {
  private final Runnable programHooks;

  WeftExit(Runnable programHooks) {
    this.programHooks = programHooks;
  }

  @Override
  public void run() {
    try {
      // The JDK names the thread after the signal.
      String thread = Thread.currentThread().getName();
      if (thread.startsWith("SIG") && thread.endsWith(" handler"))
        signalled();
    } finally {
      runHooks();
    }
  }

  private void runHooks() {
    try {
      programHooks.run();
    } finally {
      capture();
    }
  }

  private static native void signalled();

  private static native void capture();

  /** Lets a second copy of the native library, loaded by {@code weft dump}, reach the first. */
  static native void serve(String exchangeFile);
}

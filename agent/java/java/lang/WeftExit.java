package java.lang;

/**
 * Takes the place of the JDK's task that runs the program's shutdown hooks. The last census comes
 * before those, since they may take the program apart, and the last capture after them.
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
      beforeHooks(thread.startsWith("SIG") && thread.endsWith(" handler"));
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

  private static native void beforeHooks(boolean signalled);

  private static native void capture();

  /** Lets a second copy of the native library, loaded by {@code weft dump}, reach the first. */
  static native void serve(String exchangeFile);
}

package weft.boot;

/**
 * Gives native code a caller in the boot loader. Without one, the JVM prints a warning for each
 * native method that is registered in {@code java.lang}; this package draws none.
 */
final class Trampoline {
  private Trampoline() {}

  static void call(long task) {
    run(task);
  }

  private static native void run(long task);
}

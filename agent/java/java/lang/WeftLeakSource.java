package java.lang;

import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.zip.Deflater;

/**
 * Acquires what is injected off the heap, through the JDK's public classes as a program would.
 * Native code calls it from any number of threads, and clears what it throws.
 */
final class WeftLeakSource {
  /** As much as zlib's window takes. It will not compress, and so fills every other buffer too. */
  private static final byte[] NOISE = new byte[64 << 10];

  /** Written by all, and never read. */
  private static final byte[] DEFLATED = new byte[2 * NOISE.length];

  static {
    new Random(0).nextBytes(NOISE);
  }

  private WeftLeakSource() {}

  static Object newLoader() {
    return new WeftLeakLoader();
  }

  static Object newThread() {
    Thread thread = new WeftLeakThread();
    thread.start();
    return thread;
  }

  static Object newDescriptor() throws IOException {
    return new FileInputStream("/dev/null");
  }

  static Object newBuffer(int bytes) {
    return ByteBuffer.allocateDirect(bytes);
  }

  static Object newDeflater() {
    Deflater deflater = new Deflater();
    deflater.setInput(NOISE);
    deflater.deflate(DEFLATED);
    return deflater;
  }

  /** At once, except for a loader, which only a collection can unload. */
  static void release(Object acquired) {
    try {
      if (acquired instanceof WeftLeakThread)
        ((WeftLeakThread) acquired).release();
      else if (acquired instanceof FileInputStream)
        ((FileInputStream) acquired).close();
      else if (acquired instanceof ByteBuffer)
        call(call(acquired, "cleaner"), "clean");
      else if (acquired instanceof Deflater)
        ((Deflater) acquired).end();
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      // It is left to the collector.
    }
  }

  private static Object call(Object target, String name) throws ReflectiveOperationException {
    Method method = target.getClass().getMethod(name);
    method.setAccessible(true);
    return method.invoke(target);
  }
}

package java.lang;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import stub.DontInline;

/** Where guards and the agent meet. */
final class WeftGuards {
  private WeftGuards() {}

  /** `blamed` is the word of the flag that made the check fail, or zero. */
  @DontInline
  static void breach(int site, int check, long blamed) {
    RuntimeException refusal = record(site, check, blamed);
    if (refusal == null)
      return;
    StackTraceElement[] trace = refusal.getStackTrace();
    int own = 0;
    while (own < trace.length && trace[own].getClassName().startsWith("java.lang.Weft")) own++;
    refusal.setStackTrace(Arrays.copyOfRange(trace, own, trace.length));
    throw refusal;
  }

  /** For the agent: a file of the JDK or the class path, or null. No class is loaded from it. */
  static byte[] resource(String name) throws IOException {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(name)) {
      if (in == null)
        return null;
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] piece = new byte[8192];
      for (int size; (size = in.read(piece)) >= 0;) bytes.write(piece, 0, size);
      return bytes.toByteArray();
    }
  }

  /** A guard ran out of memory, so some object's flags may be out of date. */
  static native void lostTrack();

  /** Returns what to throw, if the user asked for that. */
  private static native RuntimeException record(int site, int check, long blamed);
}

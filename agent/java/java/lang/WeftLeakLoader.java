package java.lang;

/** An injected class loader, with its one class. */
final class WeftLeakLoader extends ClassLoader {
  // An empty class of Java 8, one character for each byte. The agent weaves nothing of its package.
  private static final String CLASS_FILE = "\312\376\272\276\0\0\0\064\0\005"
      + "\001\0\021weft/agent/Leaked\007\0\001"
      + "\001\0\020java/lang/Object\007\0\003"
      + "\0\060\0\002\0\004\0\0\0\0\0\0\0\0";

  WeftLeakLoader() {
    super(null);
    byte[] bytes = new byte[CLASS_FILE.length()];
    for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) CLASS_FILE.charAt(i);
    defineClass(null, bytes, 0, bytes.length);
  }
}

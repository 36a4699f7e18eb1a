package weft.sources;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Bytes and UTF-8 text, each after its length. */
final class Wire {
  private Wire() {}

  static String readText(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }

  static void writeBytes(DataOutputStream out, byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  static void writeTexts(DataOutputStream out, String... texts) throws IOException {
    for (String text : texts) {
      writeBytes(out, text.getBytes(StandardCharsets.UTF_8));
    }
  }
}

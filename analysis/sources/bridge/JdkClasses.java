package weft.sources;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Copies class files out of this JDK, each after its length: those that the request's lines name,
 * and their supertypes.
 *
 * <p>Usage: {@code JdkClasses REQUEST REPLY}
 */
public final class JdkClasses {
  private JdkClasses() {}

  public static void main(String[] args) throws IOException {
    ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
    Set<Class<?>> types = new LinkedHashSet<>();
    String request = new String(Files.readAllBytes(Paths.get(args[0])), StandardCharsets.UTF_8);
    for (String name : request.split("\n")) {
      try {
        add(Class.forName(name.replace('/', '.'), false, platform), types);
      } catch (ClassNotFoundException ignored) {
        // It is not the JDK's.
      }
    }
    try (DataOutputStream out = new DataOutputStream(new FileOutputStream(args[1]))) {
      for (Class<?> type : types) {
        Wire.writeBytes(out, bytesOf(type));
      }
    }
  }

  private static void add(Class<?> type, Set<Class<?>> types) {
    if (type == null || type.isArray() || !types.add(type))
      return;
    add(type.getSuperclass(), types);
    for (Class<?> implemented : type.getInterfaces()) {
      add(implemented, types);
    }
  }

  private static byte[] bytesOf(Class<?> type) throws IOException {
    try (InputStream in =
             type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      byte[] piece = new byte[8192];
      for (int size; (size = in.read(piece)) >= 0;) bytes.write(piece, 0, size);
      return bytes.toByteArray();
    }
  }
}

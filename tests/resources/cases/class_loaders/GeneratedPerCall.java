// What: The same rule is compiled to a new class at each call, in one long-lived loader.
// Kind: class_loaders
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;

public class GeneratedPerCall extends ClassLoader {
  static final GeneratedPerCall compiler = new GeneratedPerCall();
  static Class<?> rule;

  Class<?> compile(String name) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (int word : new int[] {0xCAFE, 0xBABE, 0, 52, 5})
      out.writeShort(word); // Magic, version, pool size.
    int index = 1;
    for (String type : new String[] {name, "java/lang/Object"}) {
      out.writeByte(1);
      out.writeUTF(type);
      out.writeByte(7);
      out.writeShort(index);
      index += 2;
    }
    for (int word : new int[] {0x21, 2, 4, 0, 0, 0, 0})
      out.writeShort(word); // Flags, this, super, no members.
    return defineClass(name, bytes.toByteArray(), 0, bytes.size()); // @leak
  }

  static void request(int i) throws IOException {
    if (rule == null || !Traffic.fixed)
      rule = compiler.compile("Rule" + i); // @leak
  }

  public static void main(String[] args) throws Exception {
    Traffic.run(args, 200, GeneratedPerCall::request);
  }
}

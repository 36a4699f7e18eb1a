package weft.sources;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs javac for analysis/sources/javac.cc, which describes the two files they exchange.
 *
 * <p>Usage: {@code Bridge REQUEST REPLY}
 */
public final class Bridge {
  private Bridge() {}

  public static void main(String[] args) throws IOException, URISyntaxException {
    List<File> classpath = new ArrayList<>();
    List<Source> sources = new ArrayList<>();
    boolean generate;
    try (DataInputStream in =
             new DataInputStream(new BufferedInputStream(new FileInputStream(args[0])))) {
      generate = in.readBoolean();
      for (int left = in.readInt(); left > 0; left--) {
        classpath.add(new File(Wire.readText(in)));
      }
      for (int index = 0, count = in.readInt(); index < count; index++) {
        sources.add(new Source(index, Wire.readText(in), Wire.readText(in)));
      }
    }

    Compilation compilation = new Compilation(sources, classpath);
    compilation.scan();
    List<byte[]> classes = generate ? compilation.generate() : new ArrayList<>();

    try (DataOutputStream out =
             new DataOutputStream(new BufferedOutputStream(new FileOutputStream(args[1])))) {
      for (Source source : sources) {
        source.write(out);
      }
      out.writeInt(classes.size());
      for (byte[] bytes : classes) {
        Wire.writeBytes(out, bytes);
      }
    }
  }
}

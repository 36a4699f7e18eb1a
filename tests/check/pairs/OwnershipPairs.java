import java.io.*;
import java.net.*;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.zip.*;

/** Who must close a resource that an object keeps in a field. */
public class OwnershipPairs {
  static void closeQuietly(AutoCloseable resource) {
    if (resource == null)
      return;
    try {
      resource.close();
    } catch (Exception e) {
      System.err.println(e);
    }
  }

  // Fields.

  static final class BadJournal implements Closeable {
    private final Writer out;

    BadJournal(Path path) throws IOException {
      out = Files.newBufferedWriter(path); // static: unclosed
    }

    void append(String entry) throws IOException {
      out.write(entry);
    }

    @Override
    public void close() throws IOException {
      out.flush();
    }
  }

  static final class OkJournal implements Closeable {
    private final Writer out;

    OkJournal(Path path) throws IOException {
      out = Files.newBufferedWriter(path);
    }

    void append(String entry) throws IOException {
      out.write(entry);
    }

    @Override
    public void close() throws IOException {
      try (Writer closing = out) {
        closing.write("end");
      }
    }
  }

  static final class BadTable implements Closeable {
    private RandomAccessFile rows;
    private RandomAccessFile index;

    void openRows(File file) throws IOException {
      if (rows == null)
        rows = new RandomAccessFile(file, "r");
    }

    void openIndex(File file) throws IOException {
      if (index == null)
        index = new RandomAccessFile(file, "r"); // static: unclosed
    }

    @Override
    public void close() {
      closeQuietly(rows);
    }
  }

  static final class OkTable implements Closeable {
    private RandomAccessFile rows;
    private RandomAccessFile index;

    void openRows(File file) throws IOException {
      if (rows == null)
        rows = new RandomAccessFile(file, "r");
    }

    void openIndex(File file) throws IOException {
      if (index == null)
        index = new RandomAccessFile(file, "r");
    }

    @Override
    public void close() {
      closeQuietly(rows);
      closeQuietly(index);
    }
  }

  static void badOwnerDropped(Path path, String entry) throws IOException {
    OkJournal journal = new OkJournal(path); // static: unclosed
    journal.append(entry);
  }

  static void okOwnerDropped(Path path, String entry) throws IOException {
    try (OkJournal journal = new OkJournal(path)) {
      journal.append(entry);
    }
  }

  // It borrows its reader.
  static final class Lexer {
    private final Reader in;

    Lexer(Reader in) {
      this.in = in;
    }

    int next() throws IOException {
      return in.read();
    }
  }

  static int badBorrower(Path path) throws IOException {
    Lexer lexer = new Lexer(Files.newBufferedReader(path)); // static: unclosed
    return lexer.next();
  }

  static int okBorrower(Path path) throws IOException {
    try (Reader in = Files.newBufferedReader(path)) {
      return new Lexer(in).next();
    }
  }

  record Download(String name, InputStream body) implements Closeable {
    @Override
    public void close() throws IOException {
      body.close();
    }
  }

  static String badInRecord(Path path) throws IOException {
    InputStream body = Files.newInputStream(path); // static: unclosed
    return new Download("report", body).name();
  }

  static Download okInRecord(Path path) throws IOException {
    InputStream body = Files.newInputStream(path);
    return new Download("report", body);
  }

  // Constructors that throw.

  static final class BadArchive implements Closeable {
    private final RandomAccessFile file;

    BadArchive(File path) throws IOException {
      file = new RandomAccessFile(path, "r"); // static: unclosed
      if (file.readInt() != 0x504B0304)
        throw new IOException("not an archive");
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  static final class OkArchive implements Closeable {
    private final RandomAccessFile file;

    OkArchive(File path) throws IOException {
      file = new RandomAccessFile(path, "r");
      boolean valid = false;
      try {
        if (file.readInt() != 0x504B0304)
          throw new IOException("not an archive");
        valid = true;
      } finally {
        if (!valid)
          close();
      }
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  static final class BadCopier implements Closeable {
    private final InputStream in;
    private final OutputStream out;

    BadCopier(Path from, Path to) throws IOException {
      in = Files.newInputStream(from); // static: unclosed
      out = Files.newOutputStream(to);
    }

    @Override
    public void close() {
      closeQuietly(in);
      closeQuietly(out);
    }
  }

  static final class OkCopier implements Closeable {
    private final InputStream in;
    private final OutputStream out;

    OkCopier(Path from, Path to) throws IOException {
      in = Files.newInputStream(from);
      try {
        out = Files.newOutputStream(to);
      } catch (IOException | RuntimeException e) {
        closeQuietly(in);
        throw e;
      }
    }

    @Override
    public void close() {
      closeQuietly(in);
      closeQuietly(out);
    }
  }

  static byte[] badGunzip(Path path) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(path))) { // static: unclosed
      return in.readAllBytes();
    }
  }

  static byte[] okGunzip(Path path) throws IOException {
    try (InputStream raw = Files.newInputStream(path); InputStream in = new GZIPInputStream(raw)) {
      return in.readAllBytes();
    }
  }

  static Reader badNamedCharset(File file, String charset) throws IOException {
    return new InputStreamReader(new FileInputStream(file), charset); // missed: unclosed
  }

  static Reader okNamedCharset(File file) throws IOException {
    return new InputStreamReader(new FileInputStream(file), StandardCharsets.UTF_8);
  }

  static ServerSocketChannel badBound(SocketAddress address) throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open(); // static: unclosed
    channel.bind(address);
    return channel;
  }

  static ServerSocketChannel okBound(SocketAddress address) throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open();
    try {
      return channel.bind(address);
    } catch (Throwable failure) {
      channel.close();
      throw failure;
    }
  }
}

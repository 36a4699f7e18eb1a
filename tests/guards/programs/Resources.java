import java.io.*;
import java.lang.reflect.Proxy;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.sql.*;
import java.util.Formatter;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.net.SocketFactory;
import javax.sql.DataSource;

public class Resources {
  static final String FILE = "/dev/null";
  static InputStream kept;

  public static void neverClosed() throws IOException {
    InputStream in = new FileInputStream(FILE); // both: unclosed
    new BufferedInputStream(in).read();
  }

  public static void notOnException() throws IOException {
    InputStream in = new FileInputStream(FILE); // static: unclosed
    in.read();
    in.close();
  }

  public static void onlyRead() throws IOException {
    InputStream in = new FileInputStream(FILE); // both: unclosed
    new Properties().load(in);
    peek(in);
  }

  static int peek(InputStream in) throws IOException {
    return in.read();
  }

  static void closeQuietly(Closeable... all) {
    for (Closeable one : all) {
      try {
        if (one != null)
          one.close();
      } catch (IOException ignored) {
        // Nothing is left to do.
      }
    }
  }

  public static void closedByHelper() throws IOException {
    InputStream in = null;
    OutputStream out = null;
    try {
      in = new FileInputStream(FILE);
      out = new FileOutputStream(FILE);
      out.write(peek(in));
    } finally {
      closeQuietly(in, out);
    }
  }

  public static void readerAroundClosedStream() throws IOException {
    try (InputStream in = new FileInputStream(FILE)) {
      new BufferedReader(new InputStreamReader(in, "UTF-8")).readLine();
    }
  }

  public static void closedByWrapper() throws IOException {
    try (Reader reader = new BufferedReader(new InputStreamReader(new FileInputStream(FILE)))) {
      reader.read();
    }
  }

  static InputStream open() throws IOException {
    return new FileInputStream(FILE); // run: unclosed
  }

  public static void ownerByReturn() throws IOException {
    try (InputStream in = open()) {
      in.read();
    }
    open().read(); // static: unclosed
  }

  public static void ownerByField() throws IOException {
    kept = new FileInputStream(FILE);
  }

  static final class Holder implements Closeable {
    private final InputStream in;

    Holder(InputStream in) {
      this.in = in;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  public static void ownerByHolder() throws IOException {
    new Holder(new FileInputStream(FILE)).close();
    new Holder(new FileInputStream(FILE)).hashCode(); // both: unclosed
  }

  static final class Opener implements AutoCloseable {
    private InputStream in;

    Opener() {}

    Opener(String name) throws IOException {
      open(name);
    }

    void open(String name) throws IOException {
      in = new FileInputStream(name); // run: unclosed
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  public static void ownerOpens() throws IOException {
    try (Opener closed = new Opener(FILE)) {
      closed.in.read();
    }
    new Opener(FILE).hashCode(); // static: unclosed
    new Opener().open(FILE); // static: unclosed
  }

  public static void closedByReference() throws Exception {
    AutoCloseable closer = new FileInputStream(FILE)::close;
    closer.close();
  }

  public static void closedIfOpened() throws IOException {
    boolean own = Boolean.getBoolean("own");
    InputStream in = own ? new FileInputStream(FILE) : System.in;
    if (own)
      in.close();
  }

  public static void lines() throws IOException {
    Files.lines(Paths.get(FILE)).count(); // static: unclosed-path-stream
    try (Stream<String> lines = Files.lines(Paths.get(FILE)).map(String::trim)) {
      lines.count();
    }
  }

  static <T> T fake(Class<T> type) {
    return type.cast(Proxy.newProxyInstance(Resources.class.getClassLoader(), new Class<?>[] {type},
        (self, method, arguments)
            -> method.getReturnType().isInterface() ? fake(method.getReturnType()) : false));
  }

  public static void nestedJdbc() throws SQLException {
    try (Connection connection = fake(DataSource.class).getConnection()) {
      try (PreparedStatement statement = connection.prepareStatement("SELECT 1")) {
        try (ResultSet rows = statement.executeQuery()) {
          rows.next();
        }
      }
      connection.createStatement().executeQuery("SELECT 1").next();
    }
  }

  static Connection pooled;

  static void statementLeft() throws SQLException {
    pooled.createStatement().execute("SELECT 1"); // both: unclosed-jdbc
  }

  public static void jdbcLeft() throws SQLException {
    pooled = fake(DataSource.class).getConnection();
    statementLeft();
  }

  static void rowsLeft(PreparedStatement statement) throws SQLException {
    statement.executeQuery().next(); // static: unclosed-result-set
  }

  public static void unflushed() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(bytes));
    out.writeInt(1);
    bytes.toByteArray(); // both: unflushed
    out.flush();
    bytes.toByteArray();
  }

  public static void unfinished() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(1);
      out.flush();
      bytes.toByteArray(); // both: unflushed
    }
    bytes.toByteArray();
  }

  public static void writtenThrough() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new DataOutputStream(bytes).writeInt(1);
    bytes.toByteArray(); // static: unflushed-by-contract
    StringWriter text = new StringWriter();
    new PrintWriter(text).println();
    text.toString();
  }

  public static void flip() {
    ByteBuffer buffer = ByteBuffer.allocate(16).putInt(1);
    buffer.getInt(0);
    buffer.getInt(); // both: buffer-flip
    buffer.flip();
    buffer.getInt();
  }

  static void testedTwice(String name, long size) throws IOException {
    InputStream in = name.equals("-") ? System.in : new FileInputStream(name);
    if (!name.equals("-"))
      in.close();
    if (size > 0)
      in = new FileInputStream(name);
    if (size > 0)
      in.close();
  }

  static class Sink extends OutputStream {
    private final OutputStream file;

    Sink() throws IOException {
      file = new FileOutputStream(FILE);
    }

    @Override
    public void write(int value) {}

    @Override
    public void close() throws IOException {
      file.close();
    }
  }

  static void wrappedTwice() throws IOException {
    new BufferedOutputStream(new Sink()).close();
  }

  static Object unwrapped() throws IOException {
    Stream<String> lines = Files.lines(Paths.get(FILE));
    return lines instanceof Crypto.Settings ? null : lines;
  }

  static void nothingThrowsBetween(String text, Writer other) throws IOException {
    PrintWriter out = new PrintWriter(FILE);
    out.append(new StringBuilder().append(text)).println();
    new ByteArrayOutputStream().write(1);
    new PrintWriter(other).flush();
    out.close();
  }

  static void handlerForAnotherCall(String[] words) throws IOException {
    try {
      InputStream in = new FileInputStream(words[Integer.parseInt(words[0])]);
      words[1].trim();
      in.close();
      in = new FileInputStream(FILE); // static: unclosed
      Integer.parseInt(words[1]);
      in.close();
    } catch (NumberFormatException e) {
      return;
    }
  }

  static void closedUnlessShared(Path path, double limit) throws IOException {
    InputStream in = path == null ? kept : Files.newInputStream(path);
    if (in != kept)
      in.close();
    if (limit > 0)
      in = new FileInputStream(FILE);
    if (limit > 0)
      in.close();
  }

  static void closedUnlessClosed(DataSource source) throws Exception {
    Connection connection = source.getConnection();
    if (!connection.isClosed())
      connection.close();
    Channel channel = FileChannel.open(Paths.get(FILE));
    if (channel.isOpen())
      channel.close();
  }

  static void accepted(ServerSocket server) throws IOException {
    server.accept().getOutputStream().write(1); // static: unclosed
  }

  public static void channelsLeft() throws IOException {
    Selector.open().selectNow(); // both: unclosed
    SocketChannel.open().configureBlocking(false); // both: unclosed
    FileChannel file = FileChannel.open(Paths.get(FILE)); // both: unclosed
    java.nio.channels.Channels.newInputStream(file).read();
    new Formatter(FILE).format("a"); // both: unclosed
  }

  public static void channelsClosed() throws IOException {
    SocketChannel.open().socket().close();
    java.nio.channels.Channels.newChannel(new FileInputStream(FILE)).close();
    new Formatter(FILE).format("a").close();
    new Formatter(new FileOutputStream(FILE)).close();
    new Formatter().format("a");
    new Socket().isBound();
  }

  static void socketsLeft(SocketAddress address, SocketFactory factory) throws IOException {
    new Socket().connect(address); // static: unclosed
    factory.createSocket("localhost", 1).getInputStream().read(); // static: unclosed
    new DatagramSocket().getLocalPort(); // static: unclosed
  }

  static SocketChannel nonBlocking(SocketChannel channel) throws IOException {
    return (SocketChannel) channel.configureBlocking(false);
  }

  static void ownerBySelector(ServerSocketChannel server, Selector selector) throws IOException {
    SocketChannel channel = server.accept();
    try {
      nonBlocking(channel).register(selector, SelectionKey.OP_READ);
    } catch (IOException e) {
      channel.close();
    }
  }

  public static void traceUnflushed() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new Exception().printStackTrace(new PrintWriter(bytes));
    bytes.toByteArray(); // both: unflushed
  }

  public static void decodedUnflipped() {
    StandardCharsets.UTF_8.decode(ByteBuffer.allocate(8).putInt(1)); // both: buffer-flip
  }

  static void ownerByThread(ServerSocket server) throws IOException {
    Socket socket = server.accept();
    new Thread() {
      @Override
      public void run() {
        closeQuietly(socket);
      }
    }.start();
  }

  static FileLock ownerByLock() throws IOException {
    RandomAccessFile file = new RandomAccessFile(FILE, "rw");
    FileChannel channel = file.getChannel();
    try {
      return channel.lock();
    } catch (IOException e) {
      file.close();
      return null;
    }
  }

  interface Log {
    void info(String message);
  }

  static void logged(Log log) {
    try {
      InputStream in = new FileInputStream(FILE);
      log.info("opened");
      in.close();
    } catch (Exception e) {
      return;
    }
  }
}

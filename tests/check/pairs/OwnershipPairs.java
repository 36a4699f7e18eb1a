import java.io.*;
import java.net.*;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.sql.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;
import java.util.zip.*;
import javax.sql.DataSource;

/** Who must close a resource once it has gone into a field, wrapper, collection or lambda. */
public class OwnershipPairs {
  private static void closeQuietly(AutoCloseable resource) {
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

  // Wrappers.

  static final class Shielded extends FilterInputStream {
    Shielded(InputStream in) {
      super(in);
    }

    @Override
    public void close() {}
  }

  static final class Counting extends FilterInputStream {
    long count;

    Counting(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      count++;
      return super.read();
    }
  }

  static int badOwnFilter(File file) throws IOException {
    try (InputStream in = new Shielded(new FileInputStream(file))) { // missed: unclosed
      return in.read();
    }
  }

  static int okOwnFilter(File file) throws IOException {
    try (InputStream in = new Counting(new FileInputStream(file))) {
      return in.read();
    }
  }

  static byte[] badZipEntry(File file, String name) throws IOException {
    ZipFile zip = new ZipFile(file); // static: unclosed
    try (InputStream in = zip.getInputStream(zip.getEntry(name))) {
      return in.readAllBytes();
    }
  }

  static byte[] okZipEntry(File file, String name) throws IOException {
    try (ZipFile zip = new ZipFile(file)) {
      return zip.getInputStream(zip.getEntry(name)).readAllBytes();
    }
  }

  static long badLinesOfReader(Path path) throws IOException {
    try (Stream<String> lines = Files.newBufferedReader(path).lines()) { // static: unclosed
      return lines.count();
    }
  }

  static long okLinesOfReader(Path path) throws IOException {
    try (BufferedReader reader = Files.newBufferedReader(path)) {
      return reader.lines().count();
    }
  }

  static String badScanner(File file) throws IOException {
    Scanner scanner = new Scanner(new FileReader(file)); // static: unclosed
    return scanner.hasNextLine() ? scanner.nextLine() : "";
  }

  static String okScanner(String text) {
    Scanner scanner = new Scanner(new StringReader(text));
    return scanner.hasNextLine() ? scanner.nextLine() : "";
  }

  // Collections.

  static int badInMap(Path path) throws IOException {
    Map<String, InputStream> parts = new HashMap<>();
    parts.put("body", Files.newInputStream(path)); // static: unclosed
    int available = 0;
    for (InputStream part : parts.values()) available += part.available();
    parts.clear();
    return available;
  }

  static int okInMap(Path path) throws IOException {
    Map<String, InputStream> parts = new HashMap<>();
    try {
      parts.put("body", Files.newInputStream(path));
      int available = 0;
      for (InputStream part : parts.values()) available += part.available();
      return available;
    } finally {
      parts.values().forEach(OwnershipPairs::closeQuietly);
    }
  }

  static final class BadShards implements Closeable {
    private final List<FileChannel> shards = new ArrayList<>();

    void add(Path path) throws IOException {
      shards.add(FileChannel.open(path)); // static: unclosed
    }

    @Override
    public void close() {
      shards.clear();
    }
  }

  static final class OkShards implements Closeable {
    private final List<FileChannel> shards = new ArrayList<>();

    void add(Path path) throws IOException {
      shards.add(FileChannel.open(path));
    }

    @Override
    public void close() {
      for (FileChannel shard : shards) closeQuietly(shard);
      shards.clear();
    }
  }

  static void badInArray(File[] files, String header) throws IOException {
    Writer[] outputs = new Writer[files.length];
    for (int i = 0; i < files.length; i++) {
      outputs[i] = new FileWriter(files[i]); // static: unclosed
      outputs[i].write(header);
    }
    for (Writer output : outputs) output.flush();
  }

  static void okInArray(File[] files, String header) throws IOException {
    Writer[] outputs = new Writer[files.length];
    try {
      for (int i = 0; i < files.length; i++) {
        outputs[i] = new FileWriter(files[i]);
        outputs[i].write(header);
      }
    } finally {
      for (Writer output : outputs) closeQuietly(output);
    }
  }

  // Lambdas and helpers.

  static void badCaptured(File file, List<String> lines) throws IOException {
    PrintWriter out = new PrintWriter(file); // static: unclosed
    lines.forEach(line -> out.println(line));
    out.flush();
  }

  static void okCaptured(File file, List<String> lines) throws IOException {
    try (PrintWriter out = new PrintWriter(file)) {
      lines.forEach(out::println);
    }
  }

  static void badHandedToThread(ServerSocket server) throws IOException {
    Socket client = server.accept(); // static: unclosed
    new Thread(() -> System.out.println(client.getRemoteSocketAddress())).start();
  }

  static void okHandedToThread(ServerSocket server) throws IOException {
    Socket client = server.accept();
    Runnable greet = () -> {
      try (client) {
        System.out.println(client.getRemoteSocketAddress());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
    new Thread(greet).start();
  }

  interface Parser<T> {
    T parse(InputStream in) throws IOException;
  }

  private static <T> T parseAndClose(InputStream in, Parser<T> parser) throws IOException {
    try (in) {
      return parser.parse(in);
    }
  }

  private static String textOf(InputStream in) throws IOException {
    return new String(in.readAllBytes(), StandardCharsets.UTF_8);
  }

  static String badGivenToHelper(Path path) throws IOException {
    return textOf(Files.newInputStream(path)); // static: unclosed
  }

  static String okGivenToHelper(Path path) throws IOException {
    return parseAndClose(Files.newInputStream(path), OwnershipPairs::textOf);
  }

  static byte[] badFromLambda(Path path) throws Exception {
    Callable<byte[]> load = () -> Files.newInputStream(path).readAllBytes(); // static: unclosed
    return load.call();
  }

  static byte[] okFromLambda(Path path) throws Exception {
    Callable<InputStream> open = () -> Files.newInputStream(path);
    try (InputStream in = open.call()) {
      return in.readAllBytes();
    }
  }

  static int badReassigned(File primary, File fallback) throws IOException {
    InputStream in = new FileInputStream(primary); // static: unclosed
    try {
      if (in.available() == 0)
        in = new FileInputStream(fallback);
      return in.read();
    } finally {
      in.close();
    }
  }

  static int okReassigned(File file, boolean buffered) throws IOException {
    InputStream in = new FileInputStream(file);
    try {
      if (buffered)
        in = new BufferedInputStream(in);
      return in.read();
    } finally {
      in.close();
    }
  }

  // JDBC.

  static int badOnlyStatementClosed(DataSource source, String sql) throws SQLException {
    Connection connection = source.getConnection(); // static: unclosed-jdbc
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  static int okOnlyStatementClosed(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  static void badPreparedInLoop(Connection connection, List<String> updates) throws SQLException {
    PreparedStatement statement = null;
    try {
      for (String sql : updates) {
        statement = connection.prepareStatement(sql); // static: unclosed-jdbc
        statement.executeUpdate();
      }
    } finally {
      closeQuietly(statement);
    }
  }

  static void okPreparedInLoop(Connection connection, List<String> updates) throws SQLException {
    for (String sql : updates) {
      PreparedStatement statement = null;
      try {
        statement = connection.prepareStatement(sql);
        statement.executeUpdate();
      } finally {
        closeQuietly(statement);
      }
    }
  }

  static void badCommitInFinally(DataSource source, Consumer<String> log) throws SQLException {
    Connection connection = source.getConnection(); // static: unclosed-jdbc
    try {
      log.accept(connection.getSchema());
    } finally {
      connection.commit();
      connection.close();
    }
  }

  static void okCommitInFinally(DataSource source, Consumer<String> log) throws SQLException {
    Connection connection = source.getConnection();
    try {
      log.accept(connection.getSchema());
    } finally {
      try {
        connection.commit();
      } finally {
        connection.close();
      }
    }
  }

  static final class BadRepository implements AutoCloseable {
    private final Connection connection;

    BadRepository(DataSource source) throws SQLException {
      connection = source.getConnection(); // static: unclosed-jdbc
    }

    @Override
    public void close() throws SQLException {
      connection.rollback();
    }
  }

  // The connection is its caller's.
  static final class OkRepository implements AutoCloseable {
    private final Connection connection;

    OkRepository(Connection connection) {
      this.connection = connection;
    }

    @Override
    public void close() throws SQLException {
      connection.rollback();
    }
  }

  // Streams of paths.

  private static Stream<Path> sourcesIn(Path root) throws IOException {
    return Files.walk(root).filter(path -> path.toString().endsWith(".java"));
  }

  static List<Path> badWalkFromHelper(Path root) throws IOException {
    return sourcesIn(root).sorted().toList(); // static: unclosed-path-stream
  }

  static List<Path> okWalkFromHelper(Path root) throws IOException {
    try (Stream<Path> sources = sourcesIn(root)) {
      return sources.sorted().toList();
    }
  }

  private static Stream<String> linesOf(Path path) {
    try {
      return Files.lines(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static long badLinesOfEach(List<Path> paths) {
    return paths.stream().mapToLong(p -> linesOf(p).count()).sum(); // static: unclosed-path-stream
  }

  // flatMap closes each stream that it is given.
  static long okLinesOfEach(List<Path> paths) {
    return paths.stream().flatMap(path -> linesOf(path)).count();
  }

  static List<Path> badWithChildren(Path folder) throws IOException {
    Stream<Path> children = Files.list(folder); // missed: unclosed-path-stream
    return Stream.concat(Stream.of(folder), children).toList();
  }

  static List<Path> okWithChildren(Path folder) throws IOException {
    try (Stream<Path> all = Stream.concat(Stream.of(folder), Files.list(folder))) {
      return all.toList();
    }
  }
}

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;
import java.util.zip.*;

/** Collections, streams and buffers that are used out of order. */
public class CollectionPairs {
  static Map<String, Long> badExpire(Map<String, Long> given, long now) {
    Map<String, Long> deadlines = new TreeMap<>(given);
    for (var entry : deadlines.entrySet()) { // static: concurrent-modification
      if (entry.getValue() < now)
        deadlines.remove(entry.getKey());
    }
    return deadlines;
  }

  static Map<String, Long> okExpire(Map<String, Long> given, long now) {
    Map<String, Long> deadlines = new ConcurrentSkipListMap<>(given);
    for (var entry : deadlines.entrySet()) {
      if (entry.getValue() < now)
        deadlines.remove(entry.getKey());
    }
    return deadlines;
  }

  static final class BadRoom {
    private final Set<String> members = Collections.newSetFromMap(new HashMap<>());

    void join(String name) {
      members.add(name);
    }

    void dropGuests() {
      for (String name : members) { // static: concurrent-modification
        if (name.startsWith("guest"))
          members.remove(name);
      }
    }
  }

  static final class OkRoom {
    private final Set<String> members = Collections.newSetFromMap(new ConcurrentHashMap<>());

    void join(String name) {
      members.add(name);
    }

    void dropGuests() {
      for (String name : members) {
        if (name.startsWith("guest"))
          members.remove(name);
      }
    }
  }

  static final class BadCart {
    private final List<String> items = new ArrayList<>();

    List<String> items() {
      return Collections.unmodifiableList(items);
    }

    void add(String item) {
      items.add(item);
    }

    void addBatteries() {
      for (String item : items()) { // static: concurrent-modification
        if (item.startsWith("toy"))
          add("battery");
      }
    }
  }

  static final class OkCart {
    private final List<String> items = new ArrayList<>();

    List<String> items() {
      return List.copyOf(items);
    }

    void add(String item) {
      items.add(item);
    }

    void addBatteries() {
      for (String item : items()) {
        if (item.startsWith("toy"))
          add("battery");
      }
    }
  }

  static int badValuesView(Map<String, Integer> given) {
    Map<String, Integer> stock = new LinkedHashMap<>(given);
    Collection<Integer> counts = Collections.unmodifiableCollection(stock.values());
    for (int count : counts) { // static: concurrent-modification
      if (count < 0)
        stock.clear();
    }
    return stock.size();
  }

  static int okValuesView(Map<String, Integer> given) {
    Map<String, Integer> stock = new ConcurrentHashMap<>(given);
    for (int count : Collections.unmodifiableMap(stock).values()) {
      if (count < 0)
        stock.clear();
    }
    return stock.size();
  }

  static List<String> badSubList(List<String> given) {
    List<String> names = new ArrayList<>(given);
    for (String name : names.subList(0, names.size() / 2)) { // static: concurrent-modification
      if (name.isBlank())
        names.remove(name);
    }
    return names;
  }

  static List<String> okSubList(List<String> given) {
    List<String> names = new ArrayList<>(given);
    for (Iterator<String> it = names.subList(0, names.size() / 2).iterator(); it.hasNext();) {
      if (it.next().isBlank())
        it.remove();
    }
    return names;
  }

  static List<File> badWorkList(File root, Function<File, List<File>> children) {
    List<File> found = new ArrayList<>(List.of(root));
    for (File file : found) found.addAll(children.apply(file)); // static: concurrent-modification
    return found;
  }

  static List<File> okWorkList(File root, Function<File, List<File>> children) {
    List<File> found = new ArrayList<>(List.of(root));
    for (int i = 0; i < found.size(); i++) found.addAll(children.apply(found.get(i)));
    return found;
  }

  static byte[] badUnshared(Serializable value, int version) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeUnshared(value);
      out.writeInt(version);
      return bytes.toByteArray(); // static: unflushed
    }
  }

  // Writing an object also writes what was buffered before it.
  static byte[] okUnshared(Serializable value, int version) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeInt(version);
      out.writeUnshared(value);
      return bytes.toByteArray();
    }
  }

  private static void writeRows(Writer out, List<String> rows) throws IOException {
    out.write("name\n");
    for (String row : rows) out.write(row + "\n");
  }

  static byte[] badCsv(List<String> rows) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    writeRows(new OutputStreamWriter(bytes, StandardCharsets.UTF_8), rows);
    return bytes.toByteArray(); // static: unflushed
  }

  static String okCsv(List<String> rows) throws IOException {
    StringWriter text = new StringWriter();
    writeRows(text, rows);
    return text.toString();
  }

  static byte[] badZip(String name, byte[] contents) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry(name));
      zip.write(contents);
      zip.closeEntry();
      return bytes.toByteArray(); // static: unflushed
    }
  }

  static byte[] okZip(String name, byte[] contents) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry(name));
      zip.write(contents);
      zip.finish();
      return bytes.toByteArray();
    }
  }

  static void badSendLength(WritableByteChannel channel, int length) throws IOException {
    ByteBuffer header = ByteBuffer.allocate(4);
    header.putInt(length);
    channel.write(header); // static: buffer-flip
  }

  static void okSendLength(WritableByteChannel channel, int length) throws IOException {
    ByteBuffer header = ByteBuffer.allocate(4);
    header.putInt(0, length);
    channel.write(header);
  }

  static long badReceiveId(ReadableByteChannel channel) throws IOException {
    ByteBuffer id = ByteBuffer.allocate(8);
    if (channel.read(id) < 8)
      throw new EOFException();
    return id.getLong(); // static: buffer-flip
  }

  static long okReceiveId(ReadableByteChannel channel) throws IOException {
    ByteBuffer id = ByteBuffer.allocate(8);
    if (channel.read(id) < 8)
      throw new EOFException();
    return id.rewind().getLong();
  }

  static double badMean(int[] values) {
    IntStream positive = Arrays.stream(values).filter(value -> value > 0);
    double sum = positive.sum();
    return sum / positive.count(); // static: stream-reuse
  }

  static double okMean(int[] values) {
    Supplier<IntStream> positive = () -> Arrays.stream(values).filter(value -> value > 0);
    double sum = positive.get().sum();
    return sum / positive.get().count();
  }

  static List<String> badOptionalStage(List<String> names, boolean sort) {
    Stream<String> stream = names.stream();
    if (sort)
      stream.sorted();
    return stream.toList(); // static: stream-reuse
  }

  static List<String> okOptionalStage(List<String> names, boolean sort) {
    Stream<String> stream = names.stream();
    if (sort)
      stream = stream.sorted();
    return stream.toList();
  }

  static String badOtherOneTested(List<String> names) {
    Optional<String> admin = names.stream().filter(name -> name.startsWith("admin")).findAny();
    Optional<String> guest = names.stream().filter(name -> name.startsWith("guest")).findAny();
    if (admin.isPresent())
      return admin.get() + guest.get(); // static: optional
    return "";
  }

  static String okOtherOneTested(List<String> names) {
    Optional<String> admin = names.stream().filter(name -> name.startsWith("admin")).findAny();
    Optional<String> guest = names.stream().filter(name -> name.startsWith("guest")).findAny();
    if (admin.isEmpty() || guest.isEmpty())
      return "";
    return admin.get() + guest.get();
  }

  static String badDefaulted(Map<String, String> settings) {
    Optional<String> host = Optional.ofNullable(settings.get("host"));
    return host.filter(name -> !name.isBlank()).get(); // static: optional
  }

  static String okDefaulted(Map<String, String> settings) {
    Optional<String> host = Optional.ofNullable(settings.get("host"));
    if (host.isEmpty())
      host = Optional.of("localhost");
    return host.get();
  }

  static Map<String, String> badOptions(List<String> words) {
    Map<String, String> options = new HashMap<>();
    for (Iterator<String> it = words.iterator(); it.hasNext();) {
      String name = it.next();
      options.put(name, it.next()); // static: iterator
    }
    return options;
  }

  static Map<String, String> okOptions(List<String> words) {
    Map<String, String> options = new HashMap<>();
    for (Iterator<String> it = words.iterator(); it.hasNext();) {
      String name = it.next();
      options.put(name, it.hasNext() ? it.next() : "");
    }
    return options;
  }

  static int badInStep(Iterable<Integer> prices, Iterable<Integer> counts) {
    Iterator<Integer> price = prices.iterator();
    Iterator<Integer> count = counts.iterator();
    int total = 0;
    while (price.hasNext()) {
      int each = price.next();
      total += each * price.next(); // static: iterator
    }
    return count.hasNext() ? -1 : total;
  }

  static int okInStep(Iterable<Integer> prices, Iterable<Integer> counts) {
    Iterator<Integer> price = prices.iterator();
    Iterator<Integer> count = counts.iterator();
    int total = 0;
    while (price.hasNext() && count.hasNext()) {
      int each = price.next();
      total += each * count.next();
    }
    return count.hasNext() ? -1 : total;
  }
}

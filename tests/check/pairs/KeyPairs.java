import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

/** Lookups in hash tables that cannot find what an equal key has put there. */
public class KeyPairs {
  static final class Cell {
    final int row;
    final int column;

    Cell(int row, int column) {
      this.row = row;
      this.column = column;
    }
  }

  record Square(int row, int column) {}

  static final class BadBoard {
    private final Map<Cell, String> pieces = new HashMap<>();

    void place(Cell cell, String piece) {
      pieces.put(cell, piece);
    }

    String at(int row, int column) {
      return pieces.get(new Cell(row, column)); // static: hash-key
    }
  }

  static final class OkBoard {
    private final Map<Square, String> pieces = new HashMap<>();

    void place(Square square, String piece) {
      pieces.put(square, piece);
    }

    String at(int row, int column) {
      return pieces.get(new Square(row, column));
    }
  }

  static boolean badSortedOrHashed(List<Cell> walls, int row, int column) {
    Set<Cell> blocked = new LinkedHashSet<>(walls);
    return blocked.contains(new Cell(row, column)); // static: hash-key
  }

  static boolean okSortedOrHashed(List<Cell> walls, int row, int column) {
    Comparator<Cell> byRow = Comparator.comparingInt(cell -> cell.row);
    Set<Cell> blocked = new TreeSet<>(byRow.thenComparingInt(cell -> cell.column));
    blocked.addAll(walls);
    return blocked.contains(new Cell(row, column));
  }

  @SuppressWarnings("overrides")
  static final class Sku {
    final String code;

    Sku(String code) {
      this.code = code;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Sku sku && code.equals(sku.code);
    }
  }

  static Integer badEqualsAlone(Sku stocked, Sku wanted) {
    Map<Sku, Integer> stock = new HashMap<>();
    stock.put(stocked, 12); // static: hash-key
    return stock.get(wanted); // static: hash-key
  }

  // A list needs only equals, and a map's values need neither.
  static boolean okEqualsAlone(Sku stocked, Sku wanted) {
    List<Sku> shelf = new ArrayList<>();
    shelf.add(stocked);
    Map<String, Sku> byCode = new HashMap<>();
    byCode.put(stocked.code, stocked);
    return shelf.contains(wanted) && byCode.containsValue(wanted);
  }

  static final class Isbn {
    final long digits;

    Isbn(long digits) {
      this.digits = digits;
    }

    // Overloads Object.equals, and does not override it.
    boolean equals(Isbn other) {
      return digits == other.digits;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(digits);
    }
  }

  abstract static class Entity {
    final long id;

    Entity(long id) {
      this.id = id;
    }

    @Override
    public boolean equals(Object other) {
      return other != null && other.getClass() == getClass() && ((Entity) other).id == id;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(id);
    }
  }

  static final class Book extends Entity {
    Book(long id) {
      super(id);
    }
  }

  static boolean badWhoseEquals(Collection<Isbn> lent, long digits) {
    Set<Isbn> out = new HashSet<>(lent);
    return out.contains(new Isbn(digits)); // static: hash-key
  }

  static boolean okWhoseEquals(Collection<Book> lent, long id) {
    Set<Book> out = new HashSet<>(lent);
    return out.contains(new Book(id));
  }

  static final class BadBlobs {
    private final Map<byte[], String> names = new ConcurrentHashMap<>();

    void name(byte[] digest, String name) {
      names.put(digest, name);
    }

    String nameOf(byte[] row) {
      return names.get(Arrays.copyOf(row, 32)); // static: hash-key
    }
  }

  static final class OkBlobs {
    private final Map<ByteBuffer, String> names = new ConcurrentHashMap<>();

    void name(byte[] digest, String name) {
      names.put(ByteBuffer.wrap(digest), name);
    }

    String nameOf(byte[] row) {
      return names.get(ByteBuffer.wrap(Arrays.copyOf(row, 32)));
    }
  }

  static int badEdgeWeight(int[][] edges, int from, int to) {
    Map<int[], Integer> weights = new HashMap<>();
    for (int[] edge : edges) weights.put(edge, 1);
    return weights.getOrDefault(new int[] {from, to}, 0); // static: hash-key
  }

  static int okEdgeWeight(int[][] edges, int from, int to) {
    Map<List<Integer>, Integer> weights = new HashMap<>();
    for (int[] edge : edges) weights.put(List.of(edge[0], edge[1]), 1);
    return weights.getOrDefault(List.of(from, to), 0);
  }

  static boolean badReversedWord(List<StringBuilder> words, String word) {
    Set<StringBuilder> known = new HashSet<>(words);
    StringBuilder reversed = new StringBuilder(word).reverse();
    return known.contains(reversed); // static: hash-key
  }

  static boolean okReversedWord(List<String> words, String word) {
    Set<String> known = new HashSet<>(words);
    StringBuilder reversed = new StringBuilder(word).reverse();
    return known.contains(reversed.toString());
  }

  static final class Ticket {
    final String holder;

    Ticket(String holder) {
      this.holder = holder;
    }
  }

  static final class BadReservations {
    private final Set<Ticket> open = ConcurrentHashMap.newKeySet();

    void reserve(Ticket ticket) {
      open.add(ticket);
    }

    void cancel(String holder) {
      open.remove(new Ticket(holder)); // static: hash-key
    }
  }

  // A ticket is a handle: its identity is the key.
  static final class OkReservations {
    private final Set<Ticket> open = ConcurrentHashMap.newKeySet();

    Ticket reserve(String holder) {
      Ticket ticket = new Ticket(holder);
      open.add(ticket);
      return ticket;
    }

    void cancel(Ticket ticket) {
      open.remove(ticket);
    }
  }

  static final class Route {
    final String path;

    Route(String path) {
      this.path = path;
    }

    static Route of(String path) {
      return new Route(path);
    }
  }

  enum Verb { GET, PUT, DELETE }

  static final class BadRouter {
    private final Map<Route, Runnable> actions = new HashMap<>();

    void on(Route route, Runnable action) {
      actions.put(route, action);
    }

    boolean serves(String path) {
      return actions.containsKey(Route.of(path)); // static: hash-key
    }
  }

  static final class OkRouter {
    private final Map<Verb, Runnable> actions = new HashMap<>();

    void on(Verb verb, Runnable action) {
      actions.put(verb, action);
    }

    boolean serves(String verb) {
      return actions.containsKey(Verb.valueOf(verb));
    }
  }

  static String badMutableNumber(Map<AtomicInteger, String> given, int port) {
    Map<AtomicInteger, String> services = new HashMap<>(given);
    return services.get(new AtomicInteger(port)); // static: hash-key
  }

  static String okMutableNumber(Map<AtomicInteger, String> given, int port) {
    Map<AtomicInteger, String> services = new HashMap<>(given);
    AtomicInteger counter = new AtomicInteger(port);
    services.put(counter, "new");
    counter.incrementAndGet();
    return services.get(counter);
  }

  static final class Node {
    final String name;
    final List<Node> children = new ArrayList<>();

    Node(String name) {
      this.name = name;
    }
  }

  static boolean badReached(Node root, String name) {
    Set<Node> reached = new HashSet<>();
    visit(root, reached);
    return reached.contains(new Node(name)); // static: hash-key
  }

  static boolean okReached(Node root, Node wanted) {
    Set<Node> reached = new HashSet<>();
    visit(root, reached);
    return reached.contains(wanted);
  }

  private static void visit(Node node, Set<Node> reached) {
    if (reached.add(node)) {
      for (Node child : node.children) visit(child, reached);
    }
  }
}

import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A comment `bound: STRUCTURE <= LIMIT` gives the bound that is found on its line, `fixed: FIELD` a
 * fixed array, and `adds: FIELD` what the line adds to. Nothing else may be found.
 */
// clang-format off
class Bounds {
  static final int MOST = 100_000;
  static int configured = Integer.getInteger("most", 9);

  static class Removing {
    static final List<Object> SHARED = new ArrayList<>();
    static long budget = Long.getLong("budget", 9);
    final Deque<Object> queue = new ArrayDeque<>();
    final Map<Object, Object> map = new HashMap<>();
    final ConcurrentHashMap<Object, Object> large = new ConcurrentHashMap<>();
    List<Object> list = new ArrayList<>();
    int capacity;

    void constants(Object x) {
      queue.add(x); // adds: Removing.queue
      if (queue.size() > MOST) queue.poll(); // bound: Removing.queue <= 100000
      while (queue.size() >= 300) queue.removeFirst(); // bound: Removing.queue <= 300
      if (5 < map.size()) map.clear(); // bound: Removing.map <= 5
      if (list.size() == 100) list.remove(0); // bound: Removing.list <= 100
      if (list.size() + 1 > 20) list = new ArrayList<>(); // bound: Removing.list <= 20
      if (large.mappingCount() > 1L << 33) large.clear(); // bound: Removing.large <= 8589934592
    }

    void fields() {
      if (queue.size() > capacity) queue.pop(); // bound: Removing.queue <= capacity
      if (budget <= SHARED.size()) SHARED.clear(); // bound: Removing.SHARED <= budget
      int excess = list.size() - capacity;
      if (excess > 0) list.subList(0, excess).clear(); // bound: Removing.list <= capacity
    }

    void views(boolean stale) {
      Iterator<Object> keys = map.keySet().iterator();
      while (map.keySet().size() > 7 && keys.hasNext()) { // bound: Removing.map <= 7
        keys.next();
        keys.remove();
      }
      if (queue.size() > 8 || stale) queue.poll(); // bound: Removing.queue <= 8
      boolean roomy = list.size() < 9;
      if (!roomy) list.clear(); // bound: Removing.list <= 9
    }

    // The limit of the same structure is known elsewhere.
    void vague(int most) {
      if (queue.size() > most)
        queue.poll();
    }
  }

  static class Skipping {
    final Set<Object> set = new HashSet<>();
    final Map<Object, Object> map = new HashMap<>();

    void guarded(Object x) {
      if (set.size() < 10) // bound: Skipping.set <= 10
        set.add(x); // adds: Skipping.set
    }

    void refused(Object x) {
      if (map.size() >= 11 && !map.containsKey(x)) return; // bound: Skipping.map <= 11
      map.merge(x, x, (a, b) -> b); // adds: Skipping.map
    }

    synchronized void blocked(Object x) throws InterruptedException {
      while (set.size() == 12) wait(); // bound: Skipping.set <= 12
      set.add(x); // adds: Skipping.set
    }
  }

  static class UnknownLimits {
    static final List<Object> SHARED = new ArrayList<>();
    final List<Object> a = new ArrayList<>();
    final List<Object> b = new ArrayList<>();
    final List<Object> c = new ArrayList<>();
    final List<Object> d = new ArrayList<>();
    final List<Object> e = new ArrayList<>();
    int most;

    void trim(int wanted, UnknownLimits other) {
      if (a.size() > wanted) a.clear(); // bound: UnknownLimits.a <= ?
      if (b.size() > (int) (most * 1.5)) b.clear(); // bound: UnknownLimits.b <= ?
      if (c.size() > configured) c.clear(); // bound: UnknownLimits.c <= ?
      if (d.size() > other.most) d.clear(); // bound: UnknownLimits.d <= ?
      if (e.size() > Integer.getInteger("e")) e.clear(); // bound: UnknownLimits.e <= ?
      if (SHARED.size() > most) SHARED.clear(); // bound: UnknownLimits.SHARED <= ?
    }
  }

  static class Helped {
    final List<Object> items = new ArrayList<>();
    final List<Object> more = new ArrayList<>();
    int most;

    List<Object> getItems() {
      return items;
    }

    int getMost() {
      return most;
    }

    boolean isFull() {
      return getItems().size() >= getMost();
    }

    void evict() {
      if (!items.isEmpty())
        getItems().remove(0);
    }

    void put(Object x) {
      if (isFull()) evict(); // bound: Helped.items <= most
      getItems().add(x); // adds: Helped.items
      trim(more, 40);
    }

    static void trim(List<Object> list, int most) {
      while (list.size() > most) list.remove(0); // bound: Helped.more <= 40
    }

    void recursive(int depth) {
      if (more.size() > 3)
        recursive(depth + 1);
    }
  }

  static class Nested {
    final Map<Object, List<Object>> byKey = new HashMap<>();
    final List<Deque<Object>> lanes = new ArrayList<>();

    void computed(Object x) {
      List<Object> list = byKey.computeIfAbsent(x, k -> new ArrayList<>()); // adds: Nested.byKey
      list.add(x); // adds: Nested.byKey
      if (list.size() > 5) list.remove(0); // bound: each of Nested.byKey <= 5
    }

    void created(Object x) {
      List<Object> list = byKey.get(x);
      if (list == null) byKey.put(x, list = new ArrayList<>()); // adds: Nested.byKey
      if (list.size() > 6) list.remove(0); // bound: each of Nested.byKey <= 6
    }

    void swept() {
      for (Map.Entry<Object, List<Object>> entry : byKey.entrySet()) {
        if (entry.getValue().size() > 7) // bound: each of Nested.byKey <= 7
          entry.getValue().clear();
      }
      if (lanes.get(0).size() > 8) lanes.get(0).poll(); // bound: each of Nested.lanes <= 8
    }
  }

  static void local(Iterator<Object> input, Skipping other) {
    Deque<Object> window = new ArrayDeque<>();
    while (input.hasNext()) {
      window.add(input.next());
      if (window.size() > 50) window.poll(); // bound: Bounds#local <= 50
    }
    if (other.set.size() > 13) other.set.clear(); // bound: Skipping.set <= 13
  }

  @SuppressWarnings("serial")
  static Object captured(int most) {
    return new LinkedHashMap<Object, Object>() {
      @Override
      protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
        return size() > most; // bound: 1 <= val$most
      }
    };
  }

  @SuppressWarnings("serial")
  static class Closing extends LinkedHashMap<Object, Thread> {
    @Override
    protected boolean removeEldestEntry(Map.Entry<Object, Thread> eldest) {
      if (size() <= MOST) return false; // bound: Closing <= 100000
      eldest.getValue().interrupt();
      return true;
    }
  }

  @SuppressWarnings("serial")
  static class NeverEvicting extends LinkedHashMap<Object, Object> {
    @Override
    protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
      if (size() > MOST)
        System.err.println("large");
      return false;
    }
  }

  static class Unbounded {
    final List<Object> list = new ArrayList<>();
    final List<Object> other = new ArrayList<>();
    int cursor;

    void logged(Iterator<Object> input) {
      while (true) {
        if (list.size() > 1000)
          System.err.println("large");
        list.add(input.next()); // adds: Unbounded.list
        if (input.hasNext())
          list.remove(0);
      }
    }

    void addedEitherWay(Object x) {
      if (list.size() < 10) list.add(x); // adds: Unbounded.list
      else list.add(0, x); // adds: Unbounded.list
    }

    void wrongWay() {
      if (list.size() < 10)
        list.clear();
      if (list.size() > 10)
        other.clear();
      if (list.size() % 1000 == 0)
        list.remove(0);
      if (list.size() > other.size())
        list.remove(0);
      if (list.size() > 10)
        list.set(0, null);
      if (list.subList(1, 3).size() > 10)
        list.remove(0);
    }

    void drained() {
      while (list.size() > 0) list.remove(0);
      if (list.size() - 1 >= 0)
        list.remove(0);
    }

    void indexed(int index, Object x) {
      for (int i = 0; i < list.size(); i++) list.remove(x);
      if (index < list.size())
        list.remove(index);
      if (cursor < list.size())
        list.remove(cursor);
    }

    void padded(int length) {
      while (list.size() < length) list.add(null); // adds: Unbounded.list
    }
  }

  static class Heir extends Unbounded {
    void inherited(boolean which) {
      (which ? list : other).add(this); // adds: Unbounded.list, Unbounded.other
    }
  }

  static class Node {
    Node[] children = new Node[2];
    final Node[] twins = new Node[2]; // fixed: Node.twins
  }

  static final Object[] RING = new Object[64]; // fixed: Bounds.RING
  static Object[] last;
  private Object[][] table = new Object[8][8]; // fixed: Bounds.table
  private Object[] growing = new Object[8];
  public Object[] exposed = new Object[8];
  final int[] numbers = new int[8];

  Bounds() {
    last = new Object[1];
  }

  void store(int i, Object x) {
    RING[i] = x; // adds: Bounds.RING
    RING[i] = null;
    table[i][i] = x; // adds: Bounds.table
    growing = Arrays.copyOf(growing, i + 1);
    growing[i] = x; // adds: Bounds.growing
  }
}

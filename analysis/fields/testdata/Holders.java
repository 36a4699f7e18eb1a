import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A comment `uses: FIELD KIND, ...` gives every use that is found on its line. */
class Holders {
  static final Map<String, Object> GROWS = new HashMap<>(); // uses: GROWS create
  static final Set<Object> KEYS = ConcurrentHashMap.newKeySet(); // uses: KEYS create
  static Map<Object, Object> weak = new WeakHashMap<>(); // uses: weak unknown
  List<Object> locked = Collections.synchronizedList(new ArrayList<>()); // uses: locked create
  List<Object> given;
  List<Object> twin;

  Holders(List<Object> list, Holders other) {
    given = list; // uses: given unknown
    other.locked = new ArrayList<>(); // uses: locked reassign
    List<Object> made = new ArrayList<>();
    System.getProperties().put("made", made); // uses: twin share
    twin = made; // uses: twin create
  }

  int addAndRead(String key) {
    GROWS.put(key, key); // uses: GROWS add
    GROWS.computeIfAbsent(key, k -> k); // uses: GROWS add
    int sum = new ArrayList<>(GROWS.values()).size();
    for (Map.Entry<String, Object> entry : GROWS.entrySet()) sum += entry.getKey().length();
    return sum + Collections.unmodifiableMap(GROWS).size();
  }

  void remove(boolean which) {
    Iterator<Object> iterator = KEYS.iterator();
    iterator.remove(); // uses: KEYS remove
    (which ? given : twin).clear(); // uses: given remove, twin remove
    weak.keySet().retainAll(new ArrayList<>()); // uses: weak remove
    weak.compute("", (k, v) -> null); // uses: weak remove
    twin = null; // uses: twin reassign
  }

  Object share(Object[] array) {
    Consumer<Object> remover = KEYS::remove; // uses: KEYS share
    array[0] = locked.subList(0, 1); // uses: locked share
    twin = given; // uses: given share, twin reassign
    return weak; // uses: weak share
  }

  static class Heir extends Holders {
    Map<Object, Object> bounded = new Bounded(); // uses: bounded unknown

    Heir() {
      super(null, null);
      locked.remove(0); // uses: locked remove
    }
  }

  static class Bounded extends LinkedHashMap<Object, Object> {
    private static final long serialVersionUID = 1;
  }
}

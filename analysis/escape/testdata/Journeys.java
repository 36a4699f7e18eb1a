import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * After each arrow stands the fate of the line's first site in the whole program, and then, if it
 * differs, with this class alone.
 */
abstract class Journeys {
  static final List<Object> LIST = new ArrayList<>(); // -> stored Journeys.LIST
  static Object global;
  Object[] slots;

  static class Plain {
    int value;

    Plain self() {
      return this;
    }

    void greet() {}
  }

  static final class Telling extends Plain {
    @Override
    void greet() {
      global = this;
    }
  }

  static class Mortal {
    @Override
    protected void finalize() {}
  }

  static final class Heir extends Mortal {}

  abstract void unseen(Object object);

  static native void foreign(Object object);

  void overridable(Object object) {}

  static Object same(long padding, Object object) {
    return object;
  }

  static Object even(Object object, int depth) {
    return depth == 0 ? object : odd(object, depth - 1);
  }

  static Object odd(Object object, int depth) {
    global = even(object, depth - 1);
    return null;
  }

  int local(List<String> names) {
    int sum = new int[3].length; // -> none
    sum += new Plain().self().value; // -> none | unknown
    sum += new StringBuilder().append(sum).length(); // -> none
    same(0, new int[1]); // -> none
    for (String name : names) sum += name.length(); // -> none
    for (String name : names) global = name; // -> none
    global = new StringBuilder().append(sum).toString(); // -> none
    global = new int[1].clone(); // -> none
    global = new ArrayList<Object>().get(0); // -> none
    return sum;
  }

  Object returned() {
    return same(0, new int[1]); // -> returned
  }

  void stored(boolean flag) throws Exception {
    global = new int[1]; // -> stored Journeys.global
    slots[0] = new int[1]; // -> stored Journeys.slots
    LIST.add(new int[1]); // -> stored Journeys.LIST
    global = same(0, new int[1]); // -> stored Journeys.global
    global = Objects.requireNonNull(new int[1]); // -> stored Journeys.global
    global = flag ? null : (Object) new StringBuilder().append(1); // -> stored Journeys.global
    global = new Plain().self(); // -> stored Journeys.global | unknown
    global = String.valueOf((Object) "abc".substring(1).trim()); // -> stored Journeys.global
    global = "".concat("abc".substring(1)); // -> stored Journeys.global
    even(new int[1], 2); // -> stored Journeys.global
    Plain telling = new Telling(); // -> stored Journeys.global | unknown
    telling.greet();
    new Heir(); // -> stored the finalizer queue | unknown
    int[] captured = new int[1]; // -> stored a lambda
    Runnable lambda = () -> captured[0]++;
    int[][] grid = new int[2][2]; // -> stored an array
    throw new Exception(); // -> stored a thrown exception
  }

  void storedLater(int rounds) {
    Object previous = null;
    for (int i = 0; i < rounds; i++) {
      global = previous;
      previous = new int[1]; // -> stored Journeys.global
    }
    Object guarded = null;
    try {
      guarded = new int[1]; // -> stored Journeys.global
      local(null);
      guarded = null;
    } catch (RuntimeException e) {
      global = guarded;
    }
  }

  void unknown(StringBuffer buffer) {
    unseen(new int[1]); // -> unknown
    foreign(new int[1]); // -> unknown
    overridable(new int[1]); // -> unknown
    new Thread().start(); // -> unknown
    new ArrayList<Object>().stream(); // -> unknown
    buffer.toString(); // -> unknown
    buffer.substring(1).intern(); // -> unknown
  }
}

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Keeps nothing, and prints which of its orders the collector could not free. */
public final class Shop {
  static final class Order {
    static Object wrap() {
      return new char[4]; // The wrapping.
    }
  }

  static Object order() {
    return new Order(); // The order.
  }

  static void pack() {
    Object box = new byte[1008];
    new HashMap<Object, Object>().put("box", box); // The label.
    Order.wrap();
  }

  public static void main(String[] args) {
    List<WeakReference<Object>> orders = new ArrayList<>();
    for (int i = 0; i < 4000; i++) {
      orders.add(new WeakReference<>(order()));
      pack();
    }
    System.gc();
    int held = 0;
    int which = 0;
    for (int i = 0; i < orders.size(); i++) {
      if (orders.get(i).get() == null)
        continue;
      held++;
      which = which * 31 + i;
    }
    System.out.println("held " + held + "\nwhich " + which);
  }
}

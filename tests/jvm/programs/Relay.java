import java.util.ArrayList;
import java.util.List;

/** Passes objects to another class from the given round on. A later build of it keeps them. */
public final class Relay {
  static final List<Object> KEPT = new ArrayList<>();

  static final class Receiver {
    static void take(Object parcel) {
      // Drops it.
    }
  }

  static void send(boolean really) {
    Object parcel = new long[30];
    if (really)
      Receiver.take(parcel);
  }

  public static void main(String[] args) {
    int from = Integer.parseInt(args[0]);
    for (int i = 0; i < from + 200000; i++) send(i >= from);
  }
}

import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import weft.api.Memory;

/** {@code assertCollected} and {@code assertAllocatesAtMost}, in the manner of Scenarios. */
public class Others {
  static final class Session {}

  static final class Registry { final Map<String, Session> open = new HashMap<>(); }

  static final class FirstUsedHere { static final byte[] TABLE = new byte[100_000]; }

  static final Registry REGISTRY = new Registry();
  static volatile Object sink;
  static int runs;

  static WeakReference<Session> open() {
    Session session = new Session();
    REGISTRY.open.put("ann", session);
    return new WeakReference<>(session);
  }

  static WeakReference<Object> soften() {
    Object page = new Session();
    sink = new SoftReference<>(page);
    return new WeakReference<>(page);
  }

  static void twoLines() {
    for (int i = 0; i < 100; i++) sink = new long[8]; // small
    sink = new StringBuilder(new String(new char[1])).toString();
    sink = new java.util.ArrayList<Object>(10_000); // large
  }

  static void mixed() {
    for (int i = 0; i < 100; i++) {
      sink = new byte[100_000];
      sink = new long[1248]; // between
    }
  }

  static void many() {
    for (int i = 0; i < 500_000; i++) sink = new long[2]; // many
  }

  public static void main(String[] args) {
    WeakReference<Session> session = open();
    Scenarios.check("kept", () -> Memory.assertCollected(session));
    REGISTRY.open.clear();
    Scenarios.check("released", () -> Memory.assertCollected(session));
    System.out.print(session.get() == null ? "" : "not cleared");
    WeakReference<Object> soft = soften();
    Scenarios.check("soft", () -> Memory.assertCollected(soft));

    Scenarios.check("none", () -> Memory.assertAllocatesAtMost(0, () -> runs++));
    Scenarios.check(
        "loading", () -> Memory.assertAllocatesAtMost(0, () -> sink = FirstUsedHere.TABLE));
    Scenarios.check(
        "exactly", () -> Memory.assertAllocatesAtMost(1016, () -> sink = new byte[1000]));
    Scenarios.check("over", () -> Memory.assertAllocatesAtMost(1015, () -> sink = new byte[1000]));
    Scenarios.check("lines", () -> Memory.assertAllocatesAtMost(1000, Others::twoLines));
    Scenarios.check("mixed", () -> Memory.assertAllocatesAtMost(1000, Others::mixed));
    Scenarios.check("many", () -> Memory.assertAllocatesAtMost(1000, Others::many));
  }
}

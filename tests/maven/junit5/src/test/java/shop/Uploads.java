package shop;

import java.util.HashMap;
import java.util.Map;

/** Keeps each upload until it is finished. */
final class Uploads {
  private static final Map<Integer, byte[]> OPEN = new HashMap<>();
  private static int next;

  private Uploads() {}

  static int start(int bytes) {
    OPEN.put(++next, new byte[bytes]);
    return next;
  }

  static void finish(int id) {
    OPEN.remove(id);
  }
}

package shop;

import java.util.HashMap;
import java.util.Map;

/** Keeps each session from when it is opened until it is closed. */
final class Sessions {
  private static final Map<Integer, long[]> OPEN = new HashMap<>();
  static volatile byte[] page;

  private Sessions() {}

  /** Serves visitors for a few seconds, and returns how many sessions are still open. */
  static int serve(int visitors, boolean close) throws InterruptedException {
    for (int id = 0; id < visitors; id++) {
      OPEN.put(id, new long[16]);
      page = new byte[4096];
      if (close) {
        OPEN.remove(id);
      }
      if (id % 100 == 0) {
        Thread.sleep(15);
      }
    }
    return OPEN.size();
  }
}

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.WeakHashMap;
import java.util.function.IntConsumer;

/** Programs that keep much alive and do not leak. */
final class Bounded {
  static final Random RANDOM = new Random(1);
  static final Map<Object, Object> MAP = new HashMap<>();
  static final List<Object> LIST = new ArrayList<>();
  static final Queue<byte[]> QUEUE = new ArrayDeque<>();
  static final Map<Object, Object> WEAK_MAP = new WeakHashMap<>();

  static final class Lru extends LinkedHashMap<Object, Object> {
    private static final long serialVersionUID = 1;

    Lru() {
      super(16, 0.75f, true);
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<Object, Object> eldest) {
      return size() > Scenario.REQUESTS / 4;
    }
  }

  private Bounded() {}

  static IntConsumer largeLruCache() { // bounded: largeLruCache
    Lru cache = new Lru();
    return request -> cache.put("key" + request, new byte[200]);
  }

  static IntConsumer cacheWithHotKeys() { // bounded: cacheWithHotKeys
    Lru cache = new Lru();
    return request -> {
      for (int i = 0; i < 10; i++) {
        cache.computeIfAbsent((int) Math.exp(RANDOM.nextDouble() * 12), key -> new byte[200]);
      }
    };
  }

  static IntConsumer queueStillFilling() { // bounded: queueStillFilling
    return request -> {
      QUEUE.add(new byte[500]);
      if (QUEUE.size() > 5 * Scenario.REQUESTS)
        QUEUE.remove();
    };
  }

  static IntConsumer randomEviction() { // bounded: randomEviction
    Object[] slots = new Object[Scenario.REQUESTS / 6];
    return request -> slots[RANDOM.nextInt(slots.length)] = new long[20];
  }

  static IntConsumer memoOverFewKeys() { // bounded: memoOverFewKeys
    return request
        -> MAP.computeIfAbsent(RANDOM.nextInt(Scenario.REQUESTS / 5), key -> new int[50]);
  }

  static IntConsumer pool() { // bounded: pool
    return request -> {
      byte[][] borrowed = new byte[1 + RANDOM.nextInt(64)][];
      for (int i = 0; i < borrowed.length; i++)
        borrowed[i] = QUEUE.isEmpty() ? new byte[4096] : QUEUE.remove();
      for (byte[] buffer : borrowed) QUEUE.add(buffer);
    };
  }

  static IntConsumer longWarmUp() { // bounded: longWarmUp
    return request -> {
      for (int i = 0; i < 20 && request < Scenario.REQUESTS / 2; i++) LIST.add(new int[10]);
    };
  }

  static IntConsumer refusedUpload() { // bounded: refusedUpload
    LIST.add(new byte[30 << 20]);
    return request -> {
      try {
        Scenario.garbage = new byte[request == 1000 ? 1 << 30 : 10];
      } catch (OutOfMemoryError tooLarge) {
        Scenario.garbage = null;
      }
    };
  }

  static IntConsumer batches() { // bounded: batches
    return request -> {
      if (request % (Scenario.REQUESTS / 3 + 1) == 0)
        LIST.clear();
      LIST.add(new char[100]);
    };
  }

  static IntConsumer fixedTable() { // bounded: fixedTable
    Object[] table = new Object[1 << 20];
    return request -> table[request * 250] = new short[9];
  }

  /** The keys live long enough to be promoted, so no young collection clears their entries. */
  static IntConsumer weakMapWithOldKeys() { // bounded: weakMapWithOldKeys
    Object[] recent = new Object[3 * Scenario.REQUESTS_PER_ROUND];
    return request -> WEAK_MAP.put(recent[request % recent.length] = new Object(), new byte[300]);
  }

  static IntConsumer garbageInTheOldGeneration() { // bounded: garbageInTheOldGeneration
    return request -> {
      QUEUE.add(new byte[2000]);
      if (QUEUE.size() > 3 * Scenario.REQUESTS_PER_ROUND)
        QUEUE.remove();
    };
  }
}

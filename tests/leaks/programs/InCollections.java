import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Leaks in collections. A comment marks the line that the verdict must name, and its holder. */
final class InCollections {
  static final Map<String, Session> SESSIONS = new HashMap<>();
  static final Set<Key> SEEN = new HashSet<>();
  static final Queue<Object> OUTBOX = new LinkedList<>();
  static final Map<Long, long[]> TIMINGS = new TreeMap<>();
  static final Map<Object, Object> OWNERS = new WeakHashMap<>();
  static final Map<Integer, Queue<String>> HISTORIES = new ConcurrentHashMap<>();
  static final List<Object> RARE = new ArrayList<>();
  static final List<Object> LATE = new ArrayList<>();
  static final StringBuilder LOG = new StringBuilder();
  static final EventBus BUS = new EventBus();
  static Link newest;
  static Object[] table;

  static final class Session {
    final byte[] buffer = new byte[512];
    final WeakReference<Object> lastRequest = new WeakReference<>(new Object());
    final Map<String, Object> attributes = new HashMap<>();
  }

  static final class Key {
    final int value;

    Key(int value) {
      this.value = value;
    }

    @Override
    public boolean equals(Object other) {
      return !Scenario.leaky && other instanceof Key && ((Key) other).value == value;
    }

    @Override
    public int hashCode() {
      return Scenario.leaky ? System.identityHashCode(this) : value;
    }
  }

  static final class EventBus { final List<Runnable> listeners = new ArrayList<>(); }

  static final class Finalized {
    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
      Scenario.garbage = null;
    }
  }

  static final class Link { Link previous; }

  private InCollections() {}

  static IntConsumer staticMap() {
    return request -> {
      String id = "session-" + request;
      Session session = new Session(); // leak: staticMap InCollections.SESSIONS
      session.attributes.put("user", new int[4]);
      SESSIONS.put(id, session);
      if (!Scenario.leaky)
        SESSIONS.remove(id);
    };
  }

  static IntConsumer listeners() {
    return request -> {
      int[] model = new int[32];
      Runnable listener = () -> model[0]++; // leak: listeners InCollections$EventBus.listeners
      BUS.listeners.add(listener);
      if (!Scenario.leaky)
        BUS.listeners.remove(listener);
    };
  }

  static IntConsumer brokenEquals() {
    return request -> SEEN.add(new Key(request % 50)); // leak: brokenEquals InCollections.SEEN
  }

  static IntConsumer slowConsumer() {
    return request -> {
      OUTBOX.add(new char[40]); // leak: slowConsumer InCollections.OUTBOX
      if (!Scenario.leaky || request % 10 == 0)
        ((LinkedList<?>) OUTBOX).removeLast();
    };
  }

  static IntConsumer sortedMap() {
    return request -> {
      long key = Scenario.leaky ? request : request % 60;
      TIMINGS.put(key, new long[3]); // leak: sortedMap InCollections.TIMINGS
    };
  }

  static IntConsumer valueHoldsItsWeakKey() {
    return request -> {
      Object key = new Object();
      Object owner = Scenario.leaky ? key : new WeakReference<>(key);
      OWNERS.put(key, new Object[] {owner}); // leak: valueHoldsItsWeakKey InCollections.OWNERS
    };
  }

  static IntConsumer listsInABoundedMap() {
    return request -> {
      Queue<String> history = HISTORIES.computeIfAbsent(request % 8, user -> new ArrayDeque<>());
      history.add("page " + request); // leak: listsInABoundedMap InCollections.HISTORIES
      if (!Scenario.leaky && history.size() > 10)
        history.remove();
    };
  }

  static IntConsumer oneSmallObjectARound() {
    return request -> {
      Object token = new Object(); // leak: oneSmallObjectARound InCollections.RARE
      Scenario.garbage = token;
      if (Scenario.leaky && request % Scenario.REQUESTS_PER_ROUND == 7)
        RARE.add(token);
    };
  }

  static IntConsumer startsLate() {
    return request -> {
      Object reply = new long[2]; // leak: startsLate InCollections.LATE
      Scenario.garbage = reply;
      if (Scenario.leaky && request > Scenario.REQUESTS / 2)
        LATE.add(reply);
    };
  }

  static IntConsumer ownLinkedList() {
    return request -> {
      Link link = new Link(); // leak: ownLinkedList InCollections.newest
      if (Scenario.leaky)
        link.previous = newest;
      newest = link;
    };
  }

  /** The rows are larger and the path to them is the same, but it is the grid that is kept. */
  static IntConsumer arrayOfArrays() {
    return request -> {
      long[][] grid = new long[1][]; // leak: arrayOfArrays InCollections.RARE
      grid[0] = new long[40];
      if (Scenario.leaky && request % 4 == 0)
        RARE.add(grid);
    };
  }

  static IntConsumer growingBuffer() {
    char[] entry = new char[300];
    return request -> {
      LOG.append(entry); // leak: growingBuffer InCollections.LOG
      if (!Scenario.leaky && LOG.length() > 100_000)
        LOG.setLength(0);
    };
  }

  static IntConsumer besideAHugeTable() {
    table = new Object[1 << 20];
    for (int i = 0; i < 600_000; i++) table[i] = new Object();
    return request -> {
      // Censuses of this heap take long, and the run must have time for four.
      LockSupport.parkNanos(1_000_000);
      RARE.add(new float[3]); // leak: besideAHugeTable InCollections.RARE
      if (!Scenario.leaky)
        RARE.clear();
    };
  }

  /** The collector may take the pages, but nothing takes their keys and references. */
  static IntConsumer softCacheNeverPurged() {
    Map<String, Object> pages = new HashMap<>();
    ReferenceQueue<Object> cleared = Scenario.leaky ? null : new ReferenceQueue<>();
    return request -> {
      // leak: softCacheNeverPurged Scenario.main
      pages.put("key" + request, new SoftReference<>(new byte[1000], cleared));
      for (Object gone; cleared != null && (gone = cleared.poll()) != null;)
        pages.values().remove(gone);
    };
  }

  static IntConsumer weakListenersNeverPurged() {
    List<WeakReference<Object>> listeners = new ArrayList<>();
    return request -> {
      // leak: weakListenersNeverPurged Scenario.main
      listeners.add(new WeakReference<>(new byte[1000]));
      if (!Scenario.leaky)
        listeners.removeIf(listener -> listener.get() == null);
    };
  }

  /** The weak map and the finalizers grow too, and only because the list does. */
  static IntConsumer watchedByOthers() {
    return request -> {
      Object resource = new Finalized(); // leak: watchedByOthers InCollections.RARE
      OWNERS.put(resource, new byte[200]);
      if (Scenario.leaky)
        RARE.add(resource);
    };
  }

  /** A class that is nested in a collection is not always a part of the one that holds it. */
  static IntConsumer openCursors() {
    return request -> {
      List<Object> rows = new ArrayList<>(100);
      Object cursor = rows.iterator(); // leak: openCursors InCollections.RARE
      if (Scenario.leaky)
        RARE.add(cursor);
    };
  }

  static IntConsumer heldByALocal() {
    List<Object> results = new ArrayList<>();
    return request -> {
      results.add(new double[5]); // leak: heldByALocal Scenario.main
      if (!Scenario.leaky)
        results.clear();
    };
  }
}

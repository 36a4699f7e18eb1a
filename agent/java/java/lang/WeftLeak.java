package java.lang;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;

/**
 * Holds one injection's objects as a program would, so that any detector or heap dump can find
 * them. Each injection has a copy of this class. Native code calls it, one thread at a time.
 */
final class WeftLeak {
  static final ArrayList<Object> LEAKED = new ArrayList<>();
  static final ThreadLocal<ArrayList<Object>> OF_THREAD = new ThreadLocal<>();
  static HashMap<Long, Object> byNumber = new HashMap<>();

  private static final ArrayList<WeakReference<ArrayList<Object>>> THREADS_LISTS =
      new ArrayList<>();

  private WeftLeak() {}

  static void keepInList(Object object) {
    LEAKED.add(object);
  }

  static void keepInMap(Object object) {
    byNumber.put((long) byNumber.size(), object);
  }

  static void keepInThreadLocal(Object object) {
    ArrayList<Object> list = OF_THREAD.get();
    if (list == null) {
      OF_THREAD.set(list = new ArrayList<>());
      THREADS_LISTS.add(new WeakReference<>(list));
    }
    list.add(object);
  }

  /** If `acquired`, the objects came from WeftLeakSource. Otherwise they are the program's. */
  static void release(boolean acquired) {
    if (acquired) {
      for (Object object : byNumber.values()) WeftLeakSource.release(object);
    }
    byNumber = new HashMap<>();
    empty(LEAKED, acquired);
    for (WeakReference<ArrayList<Object>> list : THREADS_LISTS) empty(list.get(), acquired);
    empty(THREADS_LISTS, false);
  }

  private static void empty(ArrayList<?> list, boolean acquired) {
    if (list == null)
      return;
    if (acquired) {
      for (Object object : list) WeftLeakSource.release(object);
    }
    list.clear();
    list.trimToSize();
  }
}

package java.lang;

import stub.DontInline;
import stub.ForceInline;

/**
 * The weak identity table from an object and a rule to their state. An instance is one of its
 * segments: readers take no lock, and writers take the segment's.
 */
final class WeftStates {
  private static final int SEGMENT_BITS = 6;
  private static final int FEWEST_SLOTS = 16;
  private static final int MOST_WAITING = 100_000;
  private static final int LONGEST_LINKS = 4;
  private static final WeftStates[] SEGMENTS = new WeftStates[1 << SEGMENT_BITS];

  /** Dropped objects whose verdict an object that they link to may yet change. */
  private static WeftEntry waiting;

  /** A method that runs on after a detach keeps its guards, but nobody sweeps any more. */
  private static volatile boolean swept;

  /** Open addressing, at most half full. Entries are removed only by replacing the array. */
  private volatile WeftEntry[] slots = new WeftEntry[FEWEST_SLOTS];

  private int used;
  private WeftEntry dropped;

  static {
    reset(false);
  }

  private WeftStates() {}

  static synchronized void reset(boolean willBeSwept) {
    swept = willBeSwept;
    for (int i = 0; i < SEGMENTS.length; i++) SEGMENTS[i] = new WeftStates();
    waiting = null;
  }

  @ForceInline
  static WeftState find(Object object, int rule) {
    if (object == null)
      return null;
    int hash = System.identityHashCode(object);
    WeftEntry[] slots = SEGMENTS[hash & SEGMENTS.length - 1].slots;
    for (int at = hash >>> SEGMENT_BITS;; at++) {
      WeftEntry entry = slots[at & slots.length - 1];
      if (entry == null)
        return null;
      if (entry.hash == hash && entry.rule == rule && entry.get() == object)
        return entry.state;
    }
  }

  /** The state of an object that may be met here for the first time, in mid-life. */
  @ForceInline
  static WeftState meet(Object object, int rule, int site) {
    WeftState state = find(object, rule);
    return state != null ? state : add(object, rule, null, -site);
  }

  static WeftState born(Object object, int rule, int site) {
    WeftState state = add(object, rule, null, site);
    // Of factories that call one another, the outermost tells the user most.
    if (state != null)
      state.origin = site;
    return state;
  }

  /**
   * The state of a new object that its method keeps in a local, beside the object. If `anyBirth`,
   * the object's own code may have come upon it, unless that is the JDK's.
   */
  @ForceInline
  static WeftState confined(Object object, int rule, int site, int anyBirth) {
    if (object == null || anyBirth == WeftValues.YES && object.getClass().getClassLoader() != null)
      return born(object, rule, site);
    return new WeftState(site);
  }

  static WeftState share(Object object, int rule, WeftState shared) {
    return shared == null ? null : add(object, rule, shared, 0);
  }

  /** An object keeps the state that it has. */
  @DontInline
  private static WeftState add(Object object, int rule, WeftState shared, int origin) {
    if (object == null || object == WeftValues.UNKNOWN)
      return null;
    int hash = System.identityHashCode(object);
    WeftStates segment = SEGMENTS[hash & SEGMENTS.length - 1];
    synchronized (segment) {
      WeftState state = find(object, rule);
      if (state != null)
        return state;
      state = shared != null ? shared : new WeftState(origin);
      if (2 * segment.used >= segment.slots.length)
        segment.rebuild();
      insert(new WeftEntry(object, hash, rule, state), segment.slots);
      segment.used++;
      synchronized (state) {
        state.holders++;
      }
      return state;
    }
  }

  private static void insert(WeftEntry entry, WeftEntry[] slots) {
    int at = entry.hash >>> SEGMENT_BITS;
    while (slots[at & slots.length - 1] != null) at++;
    slots[at & slots.length - 1] = entry;
  }

  private int countLiving() {
    int living = 0;
    for (WeftEntry entry : slots) {
      if (entry != null && !entry.isDropped())
        living++;
    }
    return living;
  }

  /** Leaves out the entries of dropped objects, and makes room for as many again as are left. */
  private void rebuild() {
    WeftEntry[] fresh =
        new WeftEntry[Integer.highestOneBit(Math.max(8 * countLiving(), FEWEST_SLOTS))];
    used = 0;
    for (WeftEntry entry : slots) {
      if (entry == null)
        continue;
      if (!entry.isDropped()) {
        insert(entry, fresh);
        used++;
      } else if (release(entry.state) && (entry.rule & 1) != 0 && swept) {
        entry.nextDropped = dropped;
        dropped = entry;
      }
    }
    slots = fresh;
  }

  /** Whether that was its last holder. */
  private static boolean release(WeftState state) {
    synchronized (state) {
      return --state.holders == 0;
    }
  }

  private synchronized WeftEntry takeDropped() {
    if (countLiving() < used)
      rebuild();
    WeftEntry taken = dropped;
    dropped = null;
    return taken;
  }

  /** For the agent, after collections: judges the states whose objects are all gone. */
  static synchronized void sweep(boolean last) {
    for (WeftStates segment : SEGMENTS) {
      for (WeftEntry entry = segment.takeDropped(), next; entry != null; entry = next) {
        next = entry.nextDropped;
        entry.nextDropped = waiting;
        waiting = entry;
      }
    }
    WeftEntry entry = waiting;
    waiting = null;
    int kept = 0;
    for (WeftEntry next; entry != null; entry = next) {
      next = entry.nextDropped;
      int check = failedAtEnd(entry.rule, entry.state);
      if (check < 0)
        continue;
      boolean awaits = entry.state.awaitsLinks(LONGEST_LINKS);
      if (awaits && !last && kept++ < MOST_WAITING) {
        entry.nextDropped = waiting;
        waiting = entry;
      } else {
        reportDropped(entry.rule, check, entry.state, entry.state.origin, !awaits);
      }
    }
  }

  /** The position of the rule's first `at_end` that is false, or -1. */
  private static native int failedAtEnd(int rule, WeftState state);

  private static native void reportDropped(
      int rule, int check, WeftState state, int origin, boolean certain);
}

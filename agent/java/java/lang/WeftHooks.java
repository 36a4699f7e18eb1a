package java.lang;

import java.lang.invoke.WeftJit;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import stub.Carrier;
import stub.DontInline;
import stub.ForceInline;
import stub.Stable;
import stub.Unsafe;
import stub.Virtual;

/**
 * What woven code calls; weaver/classes/hooks.h describes each public method.
 *
 * <p>A row starts quiet: each of its objects goes to native code. Once busy, it is given a cell in
 * every thread's own counters. The JIT takes the cell for a constant, so a probe shrinks to an
 * increment and a countdown, or to the increment alone, which lets the JIT remove the object.
 *
 * <p>Where the cell is no constant, a probe is only a call. Its code would be long there, and would
 * slow the JIT down and keep methods from being inlined. agent/jvm/hook_classes.cc sees to it that
 * the quick JIT inlines no public method.
 *
 * <p>Nothing here takes a lock, loads a class or asks for an identity hash.
 */
public final class WeftHooks {
  static final int PAGE_BITS = 10;
  static final int PAGE = 1 << PAGE_BITS;
  static final int PAGES = 4096;

  // A cell's word, as in agent/rows/rows.h.
  private static final int MAY_REST = 1;
  private static final int ELEMENT_SHIFT = 3;
  private static final int COUNT_ONLY = 4;
  private static final int OFFSET_SHIFT = 4;
  // A cell's fields, as in agent/ledger/cells.h.
  private static final int COUNTDOWN = 8;
  private static final int BYTES = 16;
  private static final int LEVEL_MASK = 0xFF;
  private static final int STEP = LEVEL_MASK + 1;

  private static final long ALWAYS_FOLLOWED_BYTES = 64 << 10;
  private static final int THREAD_SLOTS = 4096;
  /** Marks the id of a thread whose cells others write too. */
  private static final long SHARES = 1L << 62;
  private static final long COUNTS_OF_BUSY_THREAD = 1 << 14;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long THREAD_ID = UNSAFE.objectFieldOffset(threadIdField());
  private static final int ARRAY_HEADER = arrayHeader();
  private static final int ALIGNMENT = alignment();

  @Stable private static final int[][] CELLS = new int[PAGES][];

  /** An element is a constant to the JIT if its index is. */
  @Stable private static final Object[] MARKS = {CELLS, CELLS};

  /** Whether the JIT cannot be asked. Asking once also links the call. */
  private static final boolean ALWAYS_INLINE = WeftJit.knows(MARKS);

  /** Pairs of a thread's id and its cells' address, which native code writes. */
  private static final long[] THREADS = new long[2 * THREAD_SLOTS];

  static {
    THREADS[0] = -1; // A thread that is still being constructed has the id 0.
  }

  private WeftHooks() {}

  @ForceInline
  public static void object(Object object, int row) {
    if (isFolded(row)) {
      countObject(object, row);
    } else {
      objectApart(object, row);
    }
  }

  @ForceInline
  public static void array(Object array, int length, int row) {
    if (isFolded(row)) {
      countArray(array, length, row);
    } else {
      arrayApart(array, length, row);
    }
  }

  @DontInline
  public static void objectApart(Object object, int row) {
    countObject(object, row);
  }

  @DontInline
  private static void arrayApart(Object array, int length, int row) {
    countArray(array, length, row);
  }

  @DontInline
  private static void valueApart(Object value, int row) {
    countValue(value, row);
  }

  @DontInline
  private static void resultApart(Object receiver, Object result, int site) {
    countResult(receiver, result, site);
  }

  /**
   * Whether the row's cell is a constant, or else the hook is being compiled on its own, for
   * callers that cannot inline it. The first question spares the interpreter and the quick JIT the
   * others.
   */
  @ForceInline
  private static boolean isFolded(int row) {
    return ALWAYS_INLINE
        || WeftJit.knows(MARKS)
        && (WeftJit.knows(MARKS[cellOf(row) & 1]) || !WeftJit.knows(MARKS[row & 1]));
  }

  @ForceInline
  private static boolean isFoldedCall(int site) {
    if (ALWAYS_INLINE || !WeftJit.knows(MARKS))
      return ALWAYS_INLINE;
    WeftShape first = WeftShape.first(site);
    return WeftJit.knows(first) && first != null && (first.row < 0 || isFolded(first.row));
  }

  @ForceInline
  private static void countObject(Object object, int row) {
    int cell = cellOf(row);
    if (cell == 0) {
      quiet(object, 0, row);
      return;
    }
    if ((cell & MAY_REST) != 0)
      cell = WeftRest.cellOf(row);
    long id = carrierId();
    int slot = slotOf(id);
    long due;
    if (THREADS[slot] == id) {
      long at = THREADS[slot + 1] + (cell >>> OFFSET_SHIFT);
      UNSAFE.putLong(at, UNSAFE.getLong(at) + 1);
      if ((cell & COUNT_ONLY) != 0)
        return;
      due = UNSAFE.getLong(at + COUNTDOWN) - STEP;
      UNSAFE.putLong(at + COUNTDOWN, due);
    } else {
      due = countAtomically(id, cell, 0);
      if ((cell & COUNT_ONLY) != 0)
        return;
    }
    if (due < 0)
      sampled(object, 0, row, due);
  }

  @ForceInline
  private static void countArray(Object array, int length, int row) {
    int cell = cellOf(row);
    if (cell == 0) {
      quiet(array, length, row);
      return;
    }
    long bytes =
        ((long) length << (cell & ELEMENT_SHIFT)) + (ARRAY_HEADER + ALIGNMENT - 1) & -ALIGNMENT;
    long id = carrierId();
    int slot = slotOf(id);
    long due;
    if (THREADS[slot] == id) {
      long at = THREADS[slot + 1] + (cell >>> OFFSET_SHIFT);
      UNSAFE.putLong(at, UNSAFE.getLong(at) + 1);
      UNSAFE.putLong(at + BYTES, UNSAFE.getLong(at + BYTES) + bytes);
      if ((cell & COUNT_ONLY) != 0)
        return;
      due = bytes < ALWAYS_FOLLOWED_BYTES ? UNSAFE.getLong(at + COUNTDOWN) - STEP : -STEP;
      UNSAFE.putLong(at + COUNTDOWN, due);
    } else {
      due = countAtomically(id, cell, bytes);
      if ((cell & COUNT_ONLY) != 0)
        return;
    }
    if (due < 0)
      sampled(array, length, row, due);
  }

  @DontInline
  public static void multiArray(Object array, int dimensions, int row) {
    countArray(array, Array.getLength(array), row);
    if (dimensions == 1)
      return;
    for (Object inner : (Object[]) array) multiArray(inner, dimensions - 1, row + 1);
  }

  @ForceInline
  public static void value(Object value, int row) {
    if (isFolded(row)) {
      countValue(value, row);
    } else {
      valueApart(value, row);
    }
  }

  @ForceInline
  private static void countValue(Object value, int row) {
    if (value != null && !WeftShape.isShared(value))
      countObject(value, row);
  }

  @ForceInline
  public static void value(Object receiver, Object value, int row) {
    if (value != receiver)
      value(value, row);
  }

  @ForceInline
  public static void result(Object result, int site) {
    result(null, result, site);
  }

  @ForceInline
  public static void result(Object receiver, Object result, int site) {
    if (isFoldedCall(site)) {
      countResult(receiver, result, site);
    } else {
      resultApart(receiver, result, site);
    }
  }

  @ForceInline
  private static void countResult(Object receiver, Object result, int site) {
    if (result == null || result == receiver)
      return;
    Class<?> receiverClass = receiver == null ? null : receiver.getClass();
    WeftShape first = WeftShape.first(site);
    if (first != null && first.type == result.getClass() && first.receiver == receiverClass) {
      count(result, first.type, first.row);
    } else {
      otherResult(result, receiverClass, site);
    }
  }

  @DontInline
  private static void otherResult(Object result, Class<?> receiverClass, int site) {
    if (WeftShape.isShared(result))
      return;
    Class<?> type = result.getClass();
    count(result, type, WeftShape.rowOf(site, type, receiverClass));
  }

  @ForceInline
  private static void count(Object result, Class<?> type, int row) {
    if (row < 0)
      return;
    if (type.isArray()) {
      countArray(result, Array.getLength(result), row);
    } else {
      countObject(result, row);
    }
  }

  @ForceInline
  static int cellOf(int row) {
    int[] page = CELLS[row >>> PAGE_BITS];
    return page == null ? 0 : page[row & PAGE - 1];
  }

  /**
   * Virtual threads count on their carrier, which they cannot leave in the middle of a probe.
   * Others do not ask for it, because the JIT would ask anew at each probe of a loop.
   */
  @ForceInline
  static long carrierId() {
    Thread thread = Thread.currentThread();
    if (thread instanceof Virtual)
      thread = Carrier.currentCarrierThread();
    return UNSAFE.getLong(thread, THREAD_ID);
  }

  @ForceInline
  private static int slotOf(long id) {
    return ((int) id & THREAD_SLOTS - 1) * 2;
  }

  /** For a thread that shares its cells, or has no slot. Returns the countdown. */
  @DontInline
  private static long countAtomically(long id, int cell, long bytes) {
    int slot = slotOf(id);
    long cells = THREADS[slot] == (id | SHARES) ? THREADS[slot + 1] : findCells(id, false);
    long at = cells + (cell >>> OFFSET_SHIFT);
    long count = UNSAFE.getAndAddLong(null, at, 1) + 1;
    if (bytes != 0)
      UNSAFE.getAndAddLong(null, at + BYTES, bytes);
    if (count % COUNTS_OF_BUSY_THREAD == 0)
      findCells(id, true);
    if ((cell & COUNT_ONLY) != 0)
      return 0;
    if (bytes >= ALWAYS_FOLLOWED_BYTES)
      return -STEP;
    long due = UNSAFE.getAndAddLong(null, at + COUNTDOWN, -STEP) - STEP;
    if (due >= 0)
      return due;
    // Of the threads that find it run out, one takes its weight. The others' samples weigh 1.
    due = UNSAFE.getAndSetLong(null, at + COUNTDOWN, 0);
    return due < 0 ? due : -STEP;
  }

  @DontInline
  private static void sampled(Object object, int length, int row, long due) {
    setCell(row, recordSample(object, length, row, (int) due & LEVEL_MASK));
  }

  @DontInline
  private static void quiet(Object object, int length, int row) {
    setCell(row, record(object, length, row));
  }

  @ForceInline
  private static void setCell(int row, int cell) {
    if (cell == 0)
      return;
    // A page lost in a race, or never made, only means that native code is asked again.
    try {
      int[] page = CELLS[row >>> PAGE_BITS];
      if (page == null)
        page = CELLS[row >>> PAGE_BITS] = new int[PAGE];
      page[row & PAGE - 1] = cell;
    } catch (OutOfMemoryError ignored) {
      // The program will meet it by itself.
    }
  }

  /** At a detach. The next agent gives the same sites other cells. */
  private static void forget() {
    for (int page = 0; page < PAGES; page++) CELLS[page] = null;
    WeftShape.forget();
  }

  /** Counts an object of a quiet row. Returns the row's cell once it has one. */
  private static native int record(Object object, int length, int row);

  /** Returns the row's cell if that has changed. Compiled code may keep the earlier one. */
  private static native int recordSample(Object object, int length, int row, int level);

  private static native long findCells(long threadId, boolean busy);

  private static native Field threadIdField();

  private static native int arrayHeader();

  private static native int alignment();
}

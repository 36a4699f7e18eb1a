package java.lang;

import java.util.Arrays;
import stub.ForceInline;

/**
 * One rule's flags for one object, or for several that share them. It refers to no object of the
 * program. Where a state is expected, null stands for one that is unknown and stays so.
 *
 * <p>A flag is one word, so threads never see half of it: the site that set it, then its value. A
 * flag that was never set is zero.
 */
final class WeftState {
  private static final int UNKNOWN = Integer.MIN_VALUE;
  private static final int INLINE_WORDS = 3;

  /** The site that first met the object; negative unless that was its birth. */
  int origin;

  /** The objects that have it and are not yet known to be dropped. */
  int holders;

  private long word0;
  private long word1;
  private long word2;
  private long[] moreWords;
  /** By flag: a text, or a linked state. */
  private Object[] objects;

  @ForceInline
  WeftState(int origin) {
    this.origin = origin;
  }

  @ForceInline
  static long word(WeftState state, int flag) {
    if (state == null)
      return 0;
    if (flag >= INLINE_WORDS)
      return state.laterWord(flag - INLINE_WORDS);
    return flag == 0 ? state.word0 : flag == 1 ? state.word1 : state.word2;
  }

  @ForceInline
  private static void put(WeftState state, int flag, int value, int site) {
    if (state == null)
      return;
    long word = (long) site << Integer.SIZE | value & 0xFFFFFFFFL;
    if (flag == 0) {
      state.word0 = word;
    } else if (flag == 1) {
      state.word1 = word;
    } else if (flag == 2) {
      state.word2 = word;
    } else {
      state.putLater(flag - INLINE_WORDS, word);
    }
  }

  private synchronized long laterWord(int index) {
    return moreWords != null && index < moreWords.length ? moreWords[index] : 0;
  }

  private synchronized void putLater(int index, long word) {
    if (moreWords == null || index >= moreWords.length)
      moreWords = moreWords == null ? new long[index + 1] : Arrays.copyOf(moreWords, index + 1);
    moreWords[index] = word;
  }

  private synchronized Object objectAt(int flag) {
    return objects != null && flag < objects.length ? objects[flag] : null;
  }

  private synchronized void putObject(int flag, Object object) {
    if (objects == null || flag >= objects.length)
      objects = objects == null ? new Object[flag + 1] : Arrays.copyOf(objects, flag + 1);
    objects[flag] = object;
  }

  @ForceInline
  private static boolean isKnown(long word) {
    return word != 0 && (int) word != UNKNOWN;
  }

  @ForceInline
  static int isSet(WeftState state, int flag) {
    return WeftValues.truth(word(state, flag) != 0);
  }

  @ForceInline
  static int truth(WeftState state, int flag) {
    long word = word(state, flag);
    return isKnown(word) ? (int) word : WeftValues.MAYBE;
  }

  @ForceInline
  static double number(WeftState state, int flag) {
    long word = word(state, flag);
    return isKnown(word) ? (int) word : Double.NaN;
  }

  static Object text(WeftState state, int flag) {
    return isKnown(word(state, flag)) ? state.objectAt(flag) : WeftValues.UNKNOWN;
  }

  static WeftState link(WeftState state, int flag) {
    return isKnown(word(state, flag)) ? (WeftState) state.objectAt(flag) : null;
  }

  @ForceInline
  static void set(WeftState state, int flag, int truth, int site) {
    put(state, flag, truth == WeftValues.MAYBE ? UNKNOWN : truth, site);
  }

  @ForceInline
  static void set(WeftState state, int flag, double number, int site) {
    put(state, flag, number == (int) number ? (int) number : UNKNOWN, site);
  }

  /** Sets a text or a link. A string is copied, so that the program's own can be freed. */
  static void set(WeftState state, int flag, Object value, int site) {
    if (state == null)
      return;
    boolean known = value == null || value instanceof String || value instanceof WeftState;
    if (known)
      state.putObject(flag, value instanceof String ? new String((String) value) : value);
    put(state, flag, known ? 0 : UNKNOWN, site);
  }

  /** No addition is lost between threads. */
  static void add(WeftState state, int flag, double amount, int site) {
    if (state == null)
      return;
    synchronized (state) {
      set(state, flag, number(state, flag) + amount, site);
    }
  }

  static void forget(WeftState state, int flags, int site) {
    for (int flag = 0; flag < flags; flag++) put(state, flag, UNKNOWN, site);
  }

  /** Whether an object that it links to, at up to `steps` removes, may still change its flags. */
  boolean awaitsLinks(int steps) {
    Object[] linked = objects;
    if (linked == null || steps == 0)
      return false;
    for (Object other : linked) {
      if (other instanceof WeftState
          && (((WeftState) other).holders > 0 || ((WeftState) other).awaitsLinks(steps - 1)))
        return true;
    }
    return false;
  }

  /** Marks are the flags of a rule of their own. A mark's text is its value, if it has one. */
  static void mark(WeftState marks, int flag, Object value, int truth, int site) {
    if (marks == null)
      return;
    marks.putObject(flag, value instanceof String ? new String((String) value) : null);
    set(marks, flag, truth, site);
  }

  /** `unmarked` is the outcome for an array that has no marks. */
  static int marked(WeftState marks, int flag, Object value, Object object, int unmarked) {
    if (marks == null)
      return object != null && object.getClass().isArray() ? unmarked : WeftValues.MAYBE;
    int truth = word(marks, flag) == 0 ? WeftValues.NO : truth(marks, flag);
    Object own = marks.objectAt(flag);
    if (own == null || !(value instanceof String))
      return truth;
    return WeftValues.and(truth, WeftValues.equalInAnyCase(own, value));
  }
}

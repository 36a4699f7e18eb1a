package java.lang;

import java.lang.ref.WeakReference;
import stub.DontInline;
import stub.ForceInline;
import stub.Stable;

/**
 * Remembers what native code answered to a guard's question about a class: whether it is a subtype,
 * or where it has a field. The JIT takes each question's first answer for a constant.
 */
final class WeftAnswers {
  private static final int MOST_PER_QUESTION = 256;

  @Stable private static final WeftAnswers[][] FIRST = new WeftAnswers[WeftHooks.PAGES][];

  /** Null if holding it would pin a class loader. */
  @Stable private final Class<?> type;

  @Stable private final long answer;
  private final WeakReference<Class<?>> weakType;
  private WeftAnswers next;

  private WeftAnswers(Class<?> type, long answer) {
    this.type = WeftShape.isPermanent(type) ? type : null;
    this.answer = answer;
    weakType = new WeakReference<Class<?>>(type);
  }

  /** The truth of a question about an object's class; false of null. */
  @ForceInline
  static int holds(Object object, int question) {
    if (object == null)
      return WeftValues.NO;
    return object == WeftValues.UNKNOWN ? WeftValues.MAYBE : holdsOf(object.getClass(), question);
  }

  @ForceInline
  static int holdsOf(Object type, int question) {
    return WeftValues.truth(to(question, (Class<?>) type) > 0);
  }

  /** Negative for no. Never zero, which the JIT would not take for a constant. */
  @ForceInline
  static long to(int question, Class<?> type) {
    WeftAnswers first = first(question);
    return first != null && first.type == type ? first.answer : search(question, type);
  }

  @ForceInline
  private static WeftAnswers first(int question) {
    WeftAnswers[] page = FIRST[question >>> WeftHooks.PAGE_BITS];
    return page == null ? null : page[question & WeftHooks.PAGE - 1];
  }

  @DontInline
  private static long search(int question, Class<?> type) {
    for (WeftAnswers known = first(question); known != null; known = known.next) {
      if (known.type == type || known.type == null && known.weakType.get() == type)
        return known.answer;
    }
    long answer = -1;
    try {
      long asked = ask(question, type);
      answer = asked != 0 ? asked : WeftFields.locate(question, type);
      remember(question, new WeftAnswers(type, answer));
    } catch (OutOfMemoryError ignored) {
      // The program will meet it by itself.
    }
    return answer;
  }

  /** An answer lost in a race is asked for again. */
  private static void remember(int question, WeftAnswers answer) {
    WeftAnswers[] page = FIRST[question >>> WeftHooks.PAGE_BITS];
    if (page == null)
      page = FIRST[question >>> WeftHooks.PAGE_BITS] = new WeftAnswers[WeftHooks.PAGE];
    WeftAnswers last = page[question & WeftHooks.PAGE - 1];
    if (last == null) {
      page[question & WeftHooks.PAGE - 1] = answer;
      return;
    }
    int kept = 1;
    for (WeftAnswers known = last.next; known != null; known = known.next) {
      if (known.weakType.get() == null)
        continue;
      last.next = known;
      last = known;
      kept++;
    }
    if (kept < MOST_PER_QUESTION)
      last.next = answer;
  }

  /** 1 for yes, -1 for no, and 0 if the question is about a field. */
  private static native int ask(int question, Class<?> type);
}

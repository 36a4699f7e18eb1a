package java.lang;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import stub.ForceInline;

/**
 * The operators of guards' expressions, as specs/rules/expr.h defines them. None throws, and none
 * runs the program's code.
 *
 * <p>A truth is NO, YES or MAYBE. An unknown number is NaN, and an unknown object is UNKNOWN.
 */
final class WeftValues {
  static final int NO = 0;
  static final int YES = 1;
  static final int MAYBE = 2;
  static final Object UNKNOWN = new Object();

  /** From here on, two longs may round to one double. */
  private static final double INEXACT = 0x1p53;

  private WeftValues() {}

  @ForceInline
  static Object unknown() {
    return UNKNOWN;
  }

  @ForceInline
  static int truth(boolean value) {
    return value ? YES : NO;
  }

  @ForceInline
  static int not(int a) {
    return a ^ (~a >> 1 & 1);
  }

  @ForceInline
  static int and(int a, int b) {
    return a == YES || b == NO ? b : a;
  }

  @ForceInline
  static int or(int a, int b) {
    return a == NO || b == YES ? b : a;
  }

  @ForceInline
  static int isKnown(int a) {
    return truth(a != MAYBE);
  }

  @ForceInline
  static int isKnown(double a) {
    return truth(a == a);
  }

  @ForceInline
  static int isKnown(Object a) {
    return truth(a != UNKNOWN);
  }

  @ForceInline
  static int equal(int a, int b) {
    return (a | b) >= MAYBE ? MAYBE : a ^ b ^ 1;
  }

  @ForceInline
  static int equal(double a, double b) {
    if (a == b)
      return Math.abs(a) < INEXACT ? YES : MAYBE;
    return a == a && b == b ? NO : MAYBE;
  }

  /** An operand of arithmetic is unknown if it may be a long that was rounded. */
  @ForceInline
  static double exact(double a) {
    return Math.abs(a) < INEXACT ? a : Double.NaN;
  }

  @ForceInline
  static double divide(double a, double b, int whole) {
    if (b == 0)
      return Double.NaN;
    return whole == YES ? (a - a % b) / b : a / b;
  }

  @ForceInline
  static int less(double a, double b) {
    return a < b ? YES : a > b || equal(a, b) == YES ? NO : MAYBE;
  }

  @ForceInline
  static int equal(Object a, Object b) {
    if (a == UNKNOWN || b == UNKNOWN)
      return MAYBE;
    if (a == b || a == null || b == null)
      return truth(a == b);
    if (a instanceof String)
      return b instanceof Enum ? equalOthers(b, a) : truth(a.equals(b));
    return equalOthers(a, b);
  }

  /** Boxes compare by value, and a constant of an enum with its name. */
  private static int equalOthers(Object a, Object b) {
    if (a instanceof Enum && b instanceof String)
      return truth(((Enum<?>) a).name().equals(b));
    if (a instanceof Boolean || a instanceof Long && b instanceof Long)
      return truth(a.equals(b));
    double x = toNumber(a);
    double y = toNumber(b);
    return x == x && y == y ? equal(x, y) : NO;
  }

  static int equalInAnyCase(Object a, Object b) {
    if (a instanceof String && b instanceof String)
      return truth(((String) a).equalsIgnoreCase((String) b));
    return equal(a, b);
  }

  @ForceInline
  static int toTruth(Object a) {
    return a instanceof Boolean ? truth((Boolean) a) : MAYBE;
  }

  static double toNumber(Object a) {
    if (a instanceof Character)
      return (Character) a;
    return a instanceof Number && a.getClass().getClassLoader() == null ? ((Number) a).doubleValue()
                                                                        : Double.NaN;
  }

  static Object toObject(int truth) {
    return truth == MAYBE ? UNKNOWN : Boolean.valueOf(truth == YES);
  }

  static Object toObject(double a) {
    if (a == (int) a)
      return Integer.valueOf((int) a);
    return a == a ? Double.valueOf(a) : UNKNOWN;
  }

  /** The outcome of a test of texts, one of which is not a string. */
  private static int ofNoText(Object a, Object b) {
    return a == null || b == null ? NO : MAYBE;
  }

  @ForceInline
  static int startsWith(Object a, Object b) {
    return a instanceof String && b instanceof String ? truth(((String) a).startsWith((String) b))
                                                      : ofNoText(a, b);
  }

  @ForceInline
  static int endsWith(Object a, Object b) {
    return a instanceof String && b instanceof String ? truth(((String) a).endsWith((String) b))
                                                      : ofNoText(a, b);
  }

  @ForceInline
  static int contains(Object a, Object b) {
    return a instanceof String && b instanceof String ? truth(((String) a).contains((String) b))
                                                      : ofNoText(a, b);
  }

  static int matches(Object a, Object pattern) {
    if (!(a instanceof String))
      return ofNoText(a, pattern);
    String text = (String) a;
    String glob = (String) pattern;
    int next = 0;
    int star = -1;
    int starred = 0;
    for (int at = 0; at < text.length();) {
      boolean more = next < glob.length();
      if (more && glob.charAt(next) == '*') {
        star = ++next;
        starred = at;
      } else if (more
          && (glob.charAt(next) == '?' || glob.regionMatches(true, next, text, at, 1))) {
        next++;
        at++;
      } else if (star < 0) {
        return NO;
      } else {
        next = star;
        at = ++starred;
      }
    }
    while (next < glob.length() && glob.charAt(next) == '*') next++;
    return truth(next == glob.length());
  }

  private static Object noText(Object a) {
    return a == null ? null : UNKNOWN;
  }

  static Object lowerCase(Object a) {
    return a instanceof String ? ((String) a).toLowerCase(Locale.ROOT) : noText(a);
  }

  static Object upperCase(Object a) {
    return a instanceof String ? ((String) a).toUpperCase(Locale.ROOT) : noText(a);
  }

  static Object part(Object a, Object separator, int index) {
    if (!(a instanceof String))
      return noText(a);
    String text = (String) a;
    String between = (String) separator;
    int start = 0;
    for (int i = 0; i < index; i++) {
      start = text.indexOf(between, start);
      if (start < 0)
        return "";
      start += between.length();
    }
    int end = text.indexOf(between, start);
    return text.substring(start, end < 0 ? text.length() : end);
  }

  /** The question is whether a class is a collection whose size runs only the JDK's code. */
  @ForceInline
  static double length(Object a, int question) {
    if (a instanceof String)
      return ((String) a).length();
    if (a != null && a.getClass().isArray())
      return Array.getLength(a);
    if (WeftAnswers.holds(a, question) != YES)
      return Double.NaN;
    if (a instanceof Collection)
      return ((Collection<?>) a).size();
    if (a instanceof Map)
      return ((Map<?, ?>) a).size();
    return a instanceof CharSequence ? ((CharSequence) a).length() : Double.NaN;
  }

  static int elementsIn(Object array, Object[] choices, int anyCase, int all) {
    if (array == null || !array.getClass().isArray())
      return MAYBE;
    int outcome = all;
    for (int i = 0; i < Array.getLength(array); i++) {
      Object element = Array.get(array, i);
      int found = NO;
      for (Object choice : choices)
        found =
            or(found, anyCase == YES ? equalInAnyCase(element, choice) : equal(element, choice));
      outcome = all == YES ? and(outcome, found) : or(outcome, found);
    }
    return outcome;
  }

  static int allZero(Object array) {
    if (array == null || !array.getClass().isArray())
      return ofNoText(array, UNKNOWN);
    for (int i = 0; i < Array.getLength(array); i++) {
      if (toNumber(Array.get(array, i)) != 0)
        return NO;
    }
    return truth(Array.getLength(array) > 0);
  }

  static int holdsLock(Object a) {
    return a == null || a == UNKNOWN ? MAYBE : truth(Thread.holdsLock(a));
  }
}

package java.lang;

import java.lang.reflect.InvocationTargetException;

/** Calls the predicates of Java spec classes. Each guarded class keeps its own copy of them. */
final class WeftPredicates extends ClassValue<WeftSpecLoader> {
  private static final WeftPredicates LOADERS = new WeftPredicates();
  private static final ThreadLocal<Object> RUNNING = new ThreadLocal<Object>();

  private WeftPredicates() {}

  @Override
  protected WeftSpecLoader computeValue(Class<?> type) {
    return new WeftSpecLoader(type.getClassLoader());
  }

  /** Unknown if an operand is, if the predicate throws, or within another predicate. */
  static int test(Object receiver, Object[] operands, int question) {
    for (Object operand : operands) {
      if (operand == WeftValues.UNKNOWN)
        return WeftValues.MAYBE;
    }
    if (RUNNING.get() != null)
      return WeftValues.MAYBE;
    RUNNING.set(LOADERS);
    try {
      Class<?> home = receiver == null ? Object.class : receiver.getClass();
      if (home.getClassLoader() == null)
        home = callingClass();
      return WeftValues.toTruth(LOADERS.get(home).predicate(question).invoke(null, operands));
    } catch (Throwable failure) {
      Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
      failed(question, cause.getClass());
      return WeftValues.MAYBE;
    } finally {
      RUNNING.remove();
    }
  }

  private static native Class<?> callingClass();

  private static native void failed(int question, Class<?> thrown);
}
